import { existsSync, statSync, writeFileSync } from 'node:fs';

const source = 'src/rules/sieve/kernel.as.ts';
const target = 'src/rules/sieve/kernel.json';

/** Compiles the scan's kernel to WebAssembly, as base64 in JSON so that tests and bundles load it alike. */
export async function buildKernel(): Promise<void> {
  if (existsSync(target) && statSync(target).mtimeMs > statSync(source).mtimeMs) return;
  const { main } = await import('assemblyscript/asc');
  const { error, stderr } = await main(
    [source, '--outFile', target, '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'],
    { writeFile: (_, contents) => writeFileSync(target, JSON.stringify(Buffer.from(contents).toString('base64'))) },
  );
  if (error) throw new Error(stderr.toString());
}

import { existsSync, statSync, writeFileSync } from 'node:fs';

/** Each has its source in `<name>.as.ts`, and is built into `<name>.json`. */
export const kernels = ['src/rules/sieve/kernel', 'src/timeline/alike'];

/** Compiles a kernel to WebAssembly, as base64 in JSON so that tests and bundles load it alike. */
export async function buildKernel(name: string): Promise<void> {
  const [source, target] = [`${name}.as.ts`, `${name}.json`];
  if (existsSync(target) && statSync(target).mtimeMs > statSync(source).mtimeMs) return;
  const { main } = await import('assemblyscript/asc');
  const { error, stderr } = await main(
    [source, '--outFile', target, '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'],
    { writeFile: (_, contents) => writeFileSync(target, JSON.stringify(Buffer.from(contents).toString('base64'))) },
  );
  if (error) throw new Error(stderr.toString());
}

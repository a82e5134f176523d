/** Builds dist/: one self-contained script per entry point, and the notices of what they bundle. */
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compileCatalogue } from './catalogue';
import { notices } from './notices';

const entryPoints = {
  cli: 'src/cli/main.ts',
  extension: 'src/editor/main.ts',
  server: 'src/server/main.ts',
  'scan-worker': 'src/rules/scan/worker.ts',
};

async function main(): Promise<void> {
  writeFileSync('src/rules/built-in.json', JSON.stringify(compileCatalogue()));
  const { metafile } = await build({
    entryPoints: Object.fromEntries(Object.entries(entryPoints).filter(([, path]) => existsSync(path))),
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    target: 'node20',
    // jsonc-parser's UMD build hides its imports from bundlers.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // ssh2 works without its optional native parts.
    external: ['vscode', 'cpu-features', '*.node'],
    minify: true,
    sourcemap: 'linked',
    metafile: true,
    logLevel: 'warning',
  });
  if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(Object.keys(metafile.inputs)));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

/** Builds dist/: one script per entry point, and the notices of what they bundle. */
import { chmodSync, copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { fingerprint } from './fingerprint';
import { buildKernel, kernels } from './kernel';
import { notices } from './notices';

/** Large, and not always needed. In files of their own they are shipped once, and parsed only when they are used. */
const libraries = ['ajv', 'dns-packet', 're2js', 'ssh2', 'sshpk', 'undici', 'yaml', 'yauzl'];

const entryPoints = {
  ...Object.fromEntries(libraries.map((name) => [`lib/${name}`, require.resolve(name)])),
  'lib/mcp-sdk': 'src/mcp/sdk.ts',
  commands: 'src/cli/main.ts',
  'decode-threads': 'src/bundle/intake/decoders/threads.ts',
  'scan-worker': 'src/rules/scan/worker.ts',
  'decode-worker': 'src/bundle/intake/decoders/worker.ts',
  programs: 'all-programs',
};

/**
 * Each of these needs most of the core. They share programs.js, which keeps the .vsix below 2 MB, and their own scripts
 * only start them. The command line also has a whole script, which starts sooner.
 */
const programs = {
  extension: 'src/editor/main.ts',
  server: 'src/server/main.ts',
  'summary-worker': 'src/summary/worker.ts',
  'editor-cli': 'src/cli/main.ts',
};

const allPrograms: Plugin = {
  name: 'all-programs',
  setup(bundler) {
    bundler.onResolve({ filter: /^all-programs$/ }, ({ path }) => ({ path, namespace: 'programs' }));
    bundler.onLoad({ filter: /^/, namespace: 'programs' }, () => ({
      contents: Object.entries(programs)
        .map(([name, source]) => `exports['${name}'] = () => require('./${source}');`)
        .join('\n'),
      resolveDir: '.',
    }));
  },
};

/** One copy serves every script. V8 also reads a large value faster from JSON than from source. */
const catalogueApart: Plugin = {
  name: 'catalogue-apart',
  setup(bundler) {
    bundler.onLoad({ filter: /built-in\.json$/ }, () => ({
      contents: "export default /* @__PURE__ */ (() => require('./catalogue.json'))();",
    }));
    bundler.onResolve({ filter: /^\.\/catalogue\.json$/ }, ({ path }) => ({ path, external: true }));
  },
};

const librariesApart: Plugin = {
  name: 'libraries-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${libraries.join('|')})$`) }, ({ path }) => ({
      path: `./lib/${path}.js`,
      external: true,
    })),
};

/** The same for the SDK of the Model Context Protocol, whose several modules share most of their code. */
const sdkApart: Plugin = {
  name: 'sdk-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.?\/sdk$/ }, ({ importer }) =>
      /\bsrc[\\/]mcp[\\/]/.test(importer) && !importer.includes('node_modules')
        ? { path: './lib/mcp-sdk.js', external: true }
        : undefined,
    ),
};

/** The sources name a built script by its place in the checkout. Once they are built, it lies beside them. */
const builtScripts: Plugin = {
  name: 'built-scripts',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+dist\/[\w-]+-worker\.js$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    })),
};

/** The command line starts to unpack an archive before it loads its commands, which then take that work over. */
const launcher = `#!/usr/bin/env node
require('./decode-threads.js').startAhead(process.argv.slice(2));
require('./commands.js');
`;
const threadsApart: Plugin = {
  name: 'threads-apart',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/threads$/ }, ({ importer }) =>
      /\bdecoders[\\/]index\.ts$/.test(importer) ? { path: './decode-threads.js', external: true } : undefined,
    ),
};

/** The decoders look for their WebAssembly beside their own module, which is now the bundled script. */
const decoders = ['xz', 'zstd', 'bz2'];
const decodersBeside: Plugin = {
  name: 'decoders-beside',
  setup: (bundler) =>
    bundler.onLoad({ filter: /compress-utils.dist.algorithms.+index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('import.meta.url', "require('node:url').pathToFileURL(__filename)"),
    })),
};

/** What the build reads, and what it writes. */
const sources = ['src', 'scripts', 'schemas', 'package.json', 'package-lock.json', 'tsconfig.json'];
const results = [
  ...Object.keys({ ...entryPoints, ...programs }).map((name) => `dist/${name}.js`),
  ...decoders.map((name) => `dist/${name}.wasm`),
  'dist/cli.js',
  'dist/catalogue.json',
  'dist/THIRD-PARTY-NOTICES.txt',
  'src/rules/built-in.json',
  'src/rules/built-in-ids.ts',
  ...kernels.map((name) => `${name}.json`),
];
const lastBuild = 'dist/fingerprint';

/** Installing, testing, packing and packaging each ask for a build. Only the first after a change makes one. */
async function main(): Promise<void> {
  // Taken first, so that a source that is saved during the build does not count as built.
  const read = fingerprint(sources, results);
  if (existsSync(lastBuild) && readFileSync(lastBuild, 'utf8') === read + fingerprint(results)) return;
  await buildAll();
  writeFileSync(lastBuild, read + fingerprint(results));
}

async function buildAll(): Promise<void> {
  for (const name of kernels) await buildKernel(name);
  // Reviewing the catalogue runs the matcher, which imports the kernel.
  const { compileCatalogue, idTypes } = await import('./catalogue');
  const catalogue = compileCatalogue();
  writeFileSync('src/rules/built-in.json', JSON.stringify(catalogue));
  writeFileSync('src/rules/built-in-ids.ts', idTypes(catalogue));
  const { metafile } = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    target: 'node20',
    // jsonc-parser's UMD build hides its imports from bundlers.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // ssh2 works without its optional native parts.
    external: ['vscode', 'cpu-features', '*.node'],
    plugins: [allPrograms, catalogueApart, librariesApart, sdkApart, builtScripts, threadsApart, decodersBeside],
    // Node's own import() would not find the names that a minified library exports.
    supported: { 'dynamic-import': false },
    minify: true,
    sourcemap: 'linked',
    metafile: true,
    logLevel: 'warning',
  });
  for (const name of Object.keys(programs))
    writeFileSync(`dist/${name}.js`, `module.exports = require('./programs.js')['${name}']();\n`);
  for (const name of decoders)
    copyFileSync(`node_modules/compress-utils/dist/algorithms/${name}/decompress/${name}.wasm`, `dist/${name}.wasm`);
  copyFileSync('src/rules/built-in.json', 'dist/catalogue.json');
  writeFileSync('dist/cli.js', launcher);
  chmodSync('dist/cli.js', 0o755);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(Object.keys(metafile.inputs)));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

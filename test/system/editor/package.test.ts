import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import manifest from '../../../package.json';
import { projectRoot } from './workbench';

describe('the .vsix', () => {
  let files: string[];
  before(async () => (files = await listFiles({ cwd: projectRoot, packageManager: PackageManager.None })));

  it('is below 2 MB', () => {
    assert.ok(statSync(join(projectRoot, 'bootstrap-triage.vsix')).size < 2_000_000);
  });

  it('holds every file that the manifest, the walkthrough and the code name', () => {
    const named = JSON.stringify(manifest.contributes).match(/(?<=")(\.\/)?(media|schemas|syntaxes)\/[^"]+/g);
    const pictures = named
      .filter((path) => path.endsWith('.md'))
      .flatMap((path) => readFileSync(join(projectRoot, path), 'utf8').match(/(?<=\]\()[^)]+\.png/g) ?? [])
      .map((picture) => posix.join('media/walkthrough', picture));
    const loaded = [
      'dist/programs.js',
      'dist/editor-cli.js',
      'dist/server.js',
      'dist/decode-threads.js',
      'dist/decode-worker.js',
      ...['xz', 'zstd', 'bz2'].map((name) => `dist/${name}.wasm`),
      'dist/scan-worker.js',
      'dist/summary-worker.js',
      'dist/catalogue.json',
      ...['ajv', 'dns-packet', 'mcp-sdk', 're2js', 'ssh2', 'sshpk', 'undici', 'yaml', 'yauzl'].map(
        (name) => `dist/lib/${name}.js`,
      ),
      'media/overview/overview.js',
      'media/overview/overview.css',
    ];
    const others = ['dist/THIRD-PARTY-NOTICES.txt', 'examples/log-bundle-20260303104512/.openshift_install.log'];
    const wanted = [manifest.main, manifest.icon, ...named, ...pictures, ...loaded, ...others].map(posix.normalize);
    assert.deepEqual(
      wanted.filter((path) => !files.includes(path)),
      [],
    );
  });

  it('holds no sources, source maps or packages', () => {
    assert.deepEqual(
      files.filter((path) => /\.(ts|map)$|node_modules/.test(path)),
      [],
    );
  });
});

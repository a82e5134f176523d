import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { findBundles } from '../../../src/editor/discovery';
import { writeFiles } from '../server/logs';

const cases: [string, string[], string[]][] = [
  ['the folder itself when it is a bundle', ['bootstrap/journals/bootkube.log'], ['']],
  ['a bundle with only control-plane hosts', ['control-plane/192.0.2.11/journals/kubelet.log'], ['']],
  ['an install directory, and not its bundles apart', ['.openshift_install.log', 'log-bundle-1.tar.gz'], ['']],
  [
    'archives and bundles side by side',
    ['log-bundle-1.tar.gz', 'ocp/.openshift_install.log'],
    ['log-bundle-1.tar.gz', 'ocp'],
  ],
  ['an unpacked archive once', ['log-bundle-1.tar.gz', 'log-bundle-1/bootstrap/journals/a.log'], ['log-bundle-1']],
  ['a bundle nested in its own name', ['log-bundle-1/log-bundle-1/bootstrap/journals/a.log'], ['log-bundle-1']],
  ['nothing in a web project', ['bootstrap/css/bootstrap.css', 'npm-debug.log', 'dist.tar.gz'], []],
  ["nothing in a project's test data", ['test/data/bootstrap/journals/bootkube.log'], []],
];

describe('looking for bundles in a workspace', () => {
  for (const [title, files, expected] of cases) {
    it(`finds ${title}`, async () => {
      const folder = mkdtempSync(join(tmpdir(), 'discovery-'));
      try {
        writeFiles(folder, Object.fromEntries(files.map((path) => [path, 'x'])));
        assert.deepEqual(
          (await findBundles(folder)).map((path) => relative(folder, path)),
          expected,
        );
      } finally {
        rmSync(folder, { recursive: true });
      }
    });
  }
});

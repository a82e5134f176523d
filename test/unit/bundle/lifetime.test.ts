import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { openBundle, openStream } from '../../../src/bundle';
import { tarGz, writeFile, writeTree } from '../../fixtures/archives';
import { bootstrapTree, installerLine, journalLine } from '../../fixtures/bundles';
import { check, fileAt, kinds, textOf } from './check';

describe('an open bundle', () => {
  it('reads again only what changed', () => {
    const folder = writeTree({
      '.openshift_install.log': installerLine,
      'log-bundle-1.tar.gz': tarGz(bootstrapTree()),
    });
    return check(folder, async (before, opened) => {
      appendFileSync(join(folder, '.openshift_install.log'), installerLine);
      const read: string[] = [];
      await opened.refresh({ onProgress: (path) => read.push(path) });
      assert.deepEqual(read, ['.openshift_install.log']);
      const changed = opened.bundle.files.filter((file) => fileAt(before, file.path) !== file);
      assert.deepEqual(
        changed.map(({ path, size }) => [path, size]),
        [['.openshift_install.log', 2 * installerLine.length]],
      );
      assert.deepEqual(opened.bundle.hosts, before.hosts);
    });
  });

  it('sees files come and go, and removes the copies of those that went', () => {
    const folder = writeTree({ 'a.tar.gz': tarGz({ 'a.log': journalLine }) });
    return check(folder, async (before, opened) => {
      rmSync(join(folder, 'a.tar.gz'));
      writeTree({ 'b.log': journalLine }, folder);
      await Promise.all([opened.refresh(), opened.refresh()]);
      assert.deepEqual(kinds(opened.bundle), { 'b.log': 'log' });
      assert.equal(existsSync(before.files[0].onDisk!.path), false);
    });
  });

  it('stays as it was when a refresh is cancelled', () => {
    const folder = writeTree({ 'a.tar.gz': tarGz({ 'a.log': journalLine }) });
    return check(folder, async (before, opened) => {
      writeTree({ 'a.tar.gz': tarGz(bootstrapTree()) }, folder);
      const cancel = new AbortController();
      const onProgress = (path: string) => path.endsWith('ironic.log') && cancel.abort();
      await assert.rejects(opened.refresh({ signal: cancel.signal, onProgress }), { name: 'AbortError' });
      assert.equal(opened.bundle, before);
      assert.equal(await textOf(before, 'a.tar.gz/a.log'), journalLine);
      assert.equal(readdirSync(dirname(before.files[0].onDisk!.path)).length, 1);
    });
  });

  it('removes its copies when it is closed', async () => {
    const opened = await openBundle(writeFile('a.tar.gz', tarGz({ 'a.log': journalLine })));
    const copies = dirname(opened.bundle.files[0].onDisk!.path);
    assert.equal(existsSync(copies), true);
    await opened.close();
    assert.equal(existsSync(copies), false);
  });

  it('can be cancelled while a stream is silent', async () => {
    const cancel = new AbortController();
    const opening = openStream('stdin', new PassThrough(), { signal: cancel.signal });
    setImmediate(() => cancel.abort());
    await assert.rejects(opening, { name: 'AbortError' });
  });
});

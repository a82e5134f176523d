import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { openBundle } from '../../../src/bundle';
import { analyze, createScanCache } from '../../../src/diagnosis';
import { builtInCatalogue, exampleLine, scanFiles } from '../../../src/rules';
import { writeFile, writeTree } from '../../fixtures/archives';
import { cut, healthyInstall, installerLine, journalLine } from '../../fixtures/healthy-install';

const catalogue = builtInCatalogue();
const full = (minute) => `${journalLine(minute, 'a', 'crio[1]', 'write /var/x: no space left on device')}\n`;
const calm = (minute) => `${journalLine(minute, 'a', 'crio[1]', 'an ordinary line that takes up room..')}\n`;

/** Writes `bytes` in pieces that end at `cuts`, and compares each scan that goes on with one from the first byte. */
async function checkGrowing(bytes: Buffer, cuts: number[], kind: object, options = {}) {
  const path = writeFile('a.log', '');
  const bookmark = {};
  let size = 0;
  for (const end of [...cuts.toSorted((a, b) => a - b), bytes.length]) {
    fs.appendFileSync(path, bytes.subarray(size, end));
    size = end;
    const request = { onDisk: { path }, size, labels: [], hasSpeakers: true, mayBeWrapped: false, ...kind };
    const grown = await scanFiles(catalogue, [{ ...request, bookmark }], options);
    assert.deepEqual(grown, await scanFiles(catalogue, [request]), `after ${size} bytes`);
  }
}

describe('the scan of a file that grows', () => {
  it('gives what a full scan gives, wherever the writes end', async () => {
    const examples = [...catalogue.rules, ...catalogue.markers].flatMap((each) =>
      (each.examples ?? []).map(exampleLine),
    );
    const openers = catalogue.markers.filter(({ opens }) => opens).flatMap((each) => each.examples.map(exampleLine));
    const line = fc.oneof(
      fc.constantFrom(...examples),
      fc.constantFrom(...openers),
      fc.nat(20).map((minute) => full(minute).trim()),
      // The two copies of one of bootkube's lines.
      fc.constantFrom('bootkube.sh[1]', 'x[2]').map((writer) => journalLine(1, 'a', writer, 'no space left on device')),
      fc.constantFrom('', 'grüße 日本\r'),
    );
    const kind = fc.record({ hasSteps: fc.boolean(), hasEchoes: fc.boolean(), mayBeWrapped: fc.constant(false) });
    const lines = fc.array(line, { maxLength: 60, size: 'max' });
    await fc.assert(
      fc.asyncProperty(lines, fc.array(fc.nat(), { maxLength: 8 }), kind, (texts, picks, chosen) => {
        const bytes = Buffer.from(texts.join('\n'));
        const ends = picks.map((pick) => pick % (bytes.length + 1));
        const cuts = ends.map((end, index) => (index % 2 === 0 ? end : bytes.indexOf(10, end) + 1));
        return checkGrowing(bytes, cuts, chosen);
      }),
      { seed: 12, numRuns: 60 },
    );
  }).timeout(60_000);

  it('gives the same across the cuts between parts, also when a thread reads them', async () => {
    const part = 16 * 1024 * 1024;
    const block = Buffer.from(full(1) + calm(1).repeat(2000));
    const bytes = Buffer.concat([Buffer.alloc(2 * part + 5000, block), Buffer.from(`\n${full(2)}`)]);
    const workerScript = join(__dirname, '../../../dist/scan-worker.js');
    await checkGrowing(bytes, [part - 1, part + 1, bytes.indexOf(10, part) + 1, part + 500], { hasEchoes: true });
    await checkGrowing(bytes, [100, 2 * part + 100], { hasEchoes: true }, { workerScript });
  }).timeout(60_000);

  it('starts again after a scan that was cancelled', async () => {
    const request = { onDisk: { path: writeFile('a.log', full(1).repeat(3)) }, labels: [], bookmark: {} };
    await scanFiles(catalogue, [{ ...request, size: full(1).length }]);
    const size = 3 * full(1).length;
    await assert.rejects(scanFiles(catalogue, [{ ...request, size }], { signal: AbortSignal.abort() }));
    const [{ sections }] = await scanFiles(catalogue, [{ ...request, size }]);
    assert.equal(sections[0].tallies[0].count, 3);
  });
});

describe('a bundle that is kept open', () => {
  const path = 'control-plane/a/journals/crio.log';
  const before = calm(0).repeat(100) + full(1);

  /** The bytes that were scanned after the change. The result must be that of a bundle that is opened afresh. */
  async function bytesReadAfter(change: (file: string) => void) {
    const folder = writeTree({ [path]: before });
    const [opened, cache] = [await openBundle(folder), createScanCache()];
    await analyze(opened.bundle, { cache, whole: true });
    change(join(folder, path));
    await opened.refresh();
    let read = 0;
    const analysis = await analyze(opened.bundle, { cache, whole: true, onProgress: (done) => (read = done) });
    assert.deepEqual(analysis, await analyze((await openBundle(folder)).bundle, { whole: true }));
    return read;
  }

  it('has only the new bytes of a file read', async () => {
    assert.equal(await bytesReadAfter((file) => fs.appendFileSync(file, full(2))), full(2).length);
  });

  const changes = {
    'cut short': calm(0),
    'written again at the same length': calm(0).repeat(50) + full(1) + calm(0).repeat(50),
    'written again and longer': calm(0).repeat(200),
    'given another start': full(0) + before.slice(full(0).length) + calm(2),
  };
  for (const [name, text] of Object.entries(changes)) {
    it(`has a file read again that was ${name}`, async () => {
      assert.equal(await bytesReadAfter((file) => fs.writeFileSync(file, text)), text.length);
    });
  }

  it('has a file read again that another has replaced, even with the same ends', async () => {
    const text = calm(0).repeat(50) + full(1) + calm(0).repeat(49) + full(1) + calm(2);
    const replace = (file) => (fs.writeFileSync(`${file}~`, text), fs.renameSync(`${file}~`, file));
    assert.equal(await bytesReadAfter(replace), text.length);
  });

  it('is judged as a fresh one is, all through an install', async () => {
    const { logs } = healthyInstall(3);
    const folder = writeTree(cut(logs, () => 1));
    const [opened, cache] = [await openBundle(folder), createScanCache()];
    for (const minute of [4, 9, 15, 28, 60]) {
      writeTree(
        cut(logs, () => minute),
        folder,
      );
      await opened.refresh();
      const fresh = await analyze((await openBundle(folder)).bundle, { whole: true });
      assert.deepEqual(await analyze(opened.bundle, { cache, whole: true }), fresh);
    }
  }).timeout(60_000);
});

describe('logs that are followed', () => {
  async function after(minutes: number, tree, heard = []) {
    const { bundle } = await openBundle(writeTree(tree));
    return analyze(bundle, { whole: true, live: { now: bundle.files[0].modifiedAt + minutes * 60_000, heard } });
  }

  it('are whole, so that an error that has only just appeared is no failure', async () => {
    const line = journalLine(
      1,
      'a',
      'kubelet[1]',
      'dial tcp: lookup api-int.a.example.com on 10.0.0.2:53: no such host',
    );
    const tree = { 'control-plane/a/journals/kubelet.log': `${line}\n` };
    assert.equal((await analyze((await openBundle(writeTree(tree))).bundle)).outcome, 'failed');
    assert.equal((await after(0, tree)).outcome, 'undecided');
  });

  it('let time pass on a silent host, but not on one that is out of reach', async () => {
    const line = journalLine(1, 'boot', 'systemd[1]', 'Starting Download the OpenShift Release Image...');
    const tree = { 'bootstrap/journals/release-image.log': `${line}\n` };
    assert.equal((await after(1, tree, ['bootstrap'])).outcome, 'undecided');
    assert.equal((await after(40, tree, ['bootstrap'])).outcome, 'failed');
    assert.equal((await after(40, tree)).outcome, 'undecided');
  });

  it("count the time left by the installer's clock alone", async () => {
    const { run } = await after(5, {
      '.openshift_install.log': `${installerLine(0, 'info', 'Waiting up to 20m0s for the Kubernetes API at https://api.a.example.com:6443...')}\n`,
      'bootstrap/journals/crio.log': calm(300),
    });
    assert.deepEqual([run.state, run.phase, run.secondsLeft], ['running', 'api', 900]);
  });
});

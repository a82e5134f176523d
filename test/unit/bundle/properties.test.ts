import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { InputError, openStream, readJson, readLines, type Bundle } from '../../../src/bundle';
import { journalEntries } from '../../../src/bundle/intake/journal-export';
import { journalExport, tar, tarGz, xz, zip } from '../../fixtures/archives';
import { bootstrapTree, criInspect, journalEntry } from '../../fixtures/bundles';
import { fileAt, textOf } from './check';

const seeded = { seed: 20260303, numRuns: 60 };
const cuts = fc.array(fc.nat(), { maxLength: 12 });

function split(bytes: Buffer, at: number[]): Readable {
  const ends = [...at.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return Readable.from(ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end)));
}

async function open(bytes: Buffer, at: number[], look: (bundle: Bundle) => unknown): Promise<void> {
  const opened = await openStream('sent', split(bytes, at));
  try {
    await look(opened.bundle);
  } finally {
    await opened.close();
  }
}

describe('for any input', () => {
  const samples = {
    tar: () => tar(bootstrapTree()),
    'tar.gz': () => tarGz(bootstrapTree()),
    'tar.xz': () => xz(tar(bootstrapTree())),
    zip: () => zip(bootstrapTree()),
    'journal export': () => journalExport([0, 1, 2].map((second) => journalEntry(second, 'a', 'one\ntwo'))),
  };
  for (const [format, make] of Object.entries(samples)) {
    it(`a damaged ${format} gives a bundle or a clear refusal`, async () => {
      const whole = await make();
      const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 6 });
      const property = fc.asyncProperty(changes, fc.option(fc.nat(whole.length)), cuts, async (edits, end, at) => {
        const bytes = Buffer.from(whole);
        for (const [position, byte] of edits) bytes[position] = byte;
        await open(bytes.subarray(0, end ?? undefined), at, ({ files }) =>
          assert.equal(new Set(files.map(({ path }) => path)).size, files.length),
        ).catch((error) => assert.ok(error instanceof InputError, error.stack));
      });
      await fc.assert(property, seeded);
    });
  }

  it('members come out of a tar whole, however its bytes arrive', () => {
    const texts = fc.array(fc.string({ maxLength: 1500, size: 'max' }), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(texts, fc.constantFrom(tar, tarGz), cuts, (contents, pack, at) =>
      open(pack(contents.map((content, index) => ({ path: `${index}.log`, content }))), at, async (bundle) => {
        assert.deepEqual(await Promise.all(contents.map((_, index) => textOf(bundle, `${index}.log`))), contents);
        assert.deepEqual(bundle.problems, []);
      }),
    );
    return fc.assert(property, seeded);
  });

  it('messages come out of a journal export whole, however its bytes arrive', () => {
    const property = fc.asyncProperty(fc.array(fc.uint8Array({ maxLength: 40 })), cuts, async (values, at) => {
      const messages = values.map((value) => Buffer.from(value));
      const read = [];
      const bytes = journalExport(messages.map((message) => journalEntry(0, 'a', message, { OTHER: message })));
      for await (const entries of journalEntries(split(bytes, at))) read.push(...entries.map(({ MESSAGE }) => MESSAGE));
      assert.deepEqual(
        read,
        messages.map((message) => message.toString('latin1')),
      );
    });
    return fc.assert(property, { ...seeded, numRuns: 300 });
  });

  it('every root and host that a file names exists, whatever the paths and contents', () => {
    const part = fc.constantFrom(
      ...`bootstrap control-plane journals containers pods services unit-status failed-units.txt serial resources agent
      agent-gather journal.export a_master_b.tar logs_host_1 gather.log gather-record.json a-0123456789ab.inspect a.log
      nodes.json cluster_events.json rendered-assets .. __proto__`.split(/\s+/),
    );
    const path = fc.array(part, { minLength: 1, maxLength: 5 }).map((parts) => parts.join('/'));
    const content = fc.oneof(fc.string(), fc.json(), fc.constant(criInspect('a', { exitCode: 1 })));
    const property = fc.asyncProperty(
      fc.array(fc.record({ path, content }), { minLength: 1, maxLength: 12 }),
      (members) =>
        open(tar(members), [], ({ files, hosts, roots, time }) => {
          for (const { root } of [...files, ...hosts])
            assert.ok(root === undefined || roots.some(({ path }) => path === root));
          for (const { host } of files) assert.ok(host === undefined || hosts.some(({ id }) => id === host));
          assert.equal(new Set(hosts.map(({ id }) => id)).size, hosts.length);
          assert.ok(Number.isFinite(time.near));
        }),
    );
    return fc.assert(property, { ...seeded, numRuns: 300 });
  });

  it('a quote of a JSON value is the line that an editor shows', () => {
    const property = fc.asyncProperty(
      fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 1 }),
      fc.nat(),
      (items, pick) =>
        open(tar({ 'a.json': `warning\n${JSON.stringify({ items }, null, 2)}` }), [], async (bundle) => {
          const json = await readJson(fileAt(bundle, 'a.json'));
          assert.ok('quote' in json);
          const { line, text, range } = json.quote(['items', pick % items.length]);
          assert.deepEqual(await readLines(fileAt(bundle, 'a.json'), line, 1), [text]);
          assert.equal(
            text.slice(range?.start, range?.end),
            JSON.stringify(items[pick % items.length], null, 2).split('\n')[0],
          );
        }),
    );
    return fc.assert(property, seeded);
  });
});

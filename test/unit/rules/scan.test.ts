import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { builtInCatalogue, exampleLine, matcherFor, scanFiles } from '../../../src/rules';
import { Sieve } from '../../../src/rules/sieve/sieve';
import { writeFile } from '../../fixtures/archives';

const catalogue = builtInCatalogue();
const needle = 'write /var/x: no space left on device';
const filler = 'Mar 03 10:15:02 boot kubelet[1]: an ordinary line that is here to take up some room\n';

async function scan(text, options = {}) {
  const request = {
    onDisk: { path: writeFile('a.log', text) },
    size: Buffer.byteLength(text),
    labels: [],
    hasSteps: false,
    hasEchoes: false,
    mayBeWrapped: false,
  };
  return (await scanFiles(catalogue, [request], options))[0].sections[0];
}

describe('the literal search', () => {
  it('finds what a plain search finds, at any alignment and in any case', () => {
    const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'A'), minLength, maxLength });
    const literals = fc.array(word(7, 14), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(literals, fc.array(fc.tuple(word(0, 5), fc.nat())), (wanted, pieces) => {
        const text = pieces.map(([gap, pick]) => gap + wanted[pick % wanted.length]).join('');
        const expected = [...wanted.keys()].filter((number) =>
          text.toLowerCase().includes(wanted[number].toLowerCase()),
        );
        assert.deepEqual(new Set(new Sieve(wanted, text).find(text)), new Set(expected));
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe("a line's print", () => {
  const { sieve } = matcherFor(catalogue);
  const print = (line) => `${sieve.printOf(line).low} ${sieve.printOf(line).high}`;
  const line = 'Mar 03 10:15:02 boot kubelet[1801]: E0303 10:15:02.123456    1801 a.go:9] dial tcp 10.0.0.5:6443';

  it('ignores the time', () => {
    assert.equal(print(line.replaceAll('10:15:02', '23:59:41')), print(line));
  });

  it('changes with any other character', () => {
    const changed = [...line].flatMap((letter, at) =>
      /\d/.test(letter) && (at < 15 || (at > line.indexOf('E03') && at < line.indexOf('a.go')))
        ? []
        : [`${line.slice(0, at)}${letter === '7' ? '8' : '7'}${line.slice(at + 1)}`],
    );
    assert.equal(new Set([line, ...changed].map(print)).size, changed.length + 1);
  });
});

describe('the scan', () => {
  it('finds in bytes every example that the matcher finds in text, however it is quoted', async () => {
    const lines = catalogue.rules
      .flatMap(({ examples }) => examples.map((example) => exampleLine(example).line))
      .flatMap((line) => [line, `msg=${JSON.stringify(line)}`]);
    const expected = {};
    for (const line of lines) {
      const id = matcherFor(catalogue).match(line, []).best?.rule.id;
      if (id) expected[id] = (expected[id] ?? 0) + 1;
    }
    const actual = {};
    for (const { kind, id, count } of (await scan(lines.join('\n'))).tallies)
      if (kind === 'rule') actual[id] = (actual[id] ?? 0) + count;
    assert.deepEqual(actual, expected);
  });

  it('counts a line that repeats at other times, also in a later scan', async () => {
    const at = (second) => `Mar 03 10:15:${second} boot kubelet[1]: ${needle}\n`;
    const text = [10, 20, 30].map((second) => at(second) + filler).join('');
    for (const { tallies } of [await scan(text), await scan(text)]) {
      const { count, last, streak } = tallies.find(({ kind }) => kind === 'rule');
      assert.deepEqual([count, last.line, streak.seconds], [3, 5, 20]);
    }
  });

  it('numbers lines across parts and threads', async () => {
    const block = `${filler.repeat(99_999)}${needle}\n`;
    const { tallies, lastLine, ending } = await scan(block.repeat(5), {
      workerScript: join(__dirname, '../../../dist/scan-worker.js'),
    });
    assert.deepEqual(
      tallies.map(({ count, first, last }) => [count, first.line, last.line]),
      [[5, 100_000, 500_000]],
    );
    assert.deepEqual([lastLine, ending.at(-1)], [500_000, { line: 500_000, text: needle }]);
  });

  it('marks the right columns far into a very long line, and keeps only an excerpt', async () => {
    const before = 'é '.repeat(400_000);
    const { tallies, lastLine } = await scan(`${filler}${before}${needle} ${before}\n${filler}`);
    const { line, range, text, textStart } = tallies[0].first;
    assert.deepEqual([line, lastLine, range.start], [2, 3, before.length + needle.indexOf('no space')]);
    assert.equal(text.slice(range.start - textStart, range.end - textStart), 'no space left on device');
    assert.ok(text.length < 10_000);
  });

  it('reports a file that has gone', async () => {
    const request = {
      onDisk: { path: join(__dirname, 'gone.log') },
      size: 9,
      labels: [],
      hasSteps: false,
      hasEchoes: false,
      mayBeWrapped: false,
    };
    assert.match((await scanFiles(catalogue, [request]))[0].problem, /ENOENT/);
  });

  it('never throws on any bytes', () => {
    const pieces = fc.array(
      fc.oneof(
        fc.uint8Array(),
        fc.constantFrom(needle, '\n', '\x1b[', '\\', '"', filler).map((text) => Buffer.from(text)),
      ),
    );
    return fc.assert(
      fc.asyncProperty(pieces, async (list) => {
        const bytes = Buffer.concat(list);
        const lines = bytes.toString('latin1').split('\n');
        assert.equal((await scan(bytes)).lastLine, lines.at(-1) === '' ? lines.length - 1 : lines.length);
      }),
      { seed: 7, numRuns: 100 },
    );
  });
});

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maxLineBytes, openText } from '../../../src/bundle';
import { parseLine } from '../../../src/logs';
import { indexLogs } from '../../../src/timeline';

const forms = [
  (clock) => `Mar 03 ${clock} m0 kubelet[7]: `,
  (clock) => `I0303 ${clock}.123456       7 main.go:12] `,
  (clock) => `E0303 ${clock}.123456       7 main.go:12] `,
  (clock) => `2026-03-03T${clock}.123456789+00:00 stderr F `,
  (clock) => `{"level":"info","ts":"2026-03-03T${clock}.123Z","msg":"a"}`,
  () => '',
];
const clocks = fc.constantFrom('10:15:02', '10:15:03', '10:16:02', '09:15:02', '13:00:00');
const lengths = fc.oneof({ weight: 20, arbitrary: fc.nat(60) }, fc.constantFrom(3000, 70_000));
const runs = fc
  .tuple(fc.constantFrom(...forms), clocks, lengths, fc.integer({ min: 1, max: 30 }))
  .map(([form, clock, length, count]) => Array(length > 3000 ? 1 : count).fill(form(clock) + ' '.repeat(length)));

/** Every line with a time must lie in a block that covers that time, and each block must know its first line. */
async function checkIndex(lines: string[], ending: string) {
  const opened = await openText('a.log', lines.join('\n') + ending);
  try {
    const { blocks = [], last } = (await indexLogs(opened.bundle)).logs[0] ?? {};
    let [offset, lastTimed] = [0, undefined];
    for (const [index, text] of lines.entries()) {
      const { time } = parseLine(text, opened.bundle.time);
      const block = blocks.find(({ from, to }) => from <= offset && offset < to);
      if (block?.from === offset) assert.equal(block.firstLine, index + 1);
      if (time !== undefined) {
        assert.ok(block.earliest <= time && time <= block.latest, `line ${index + 1}`);
        assert.ok(offset - block.from < 32 * 1024, `line ${index + 1}`);
        lastTimed = { line: index + 1, time: time - (time % 1000) };
      }
      offset += text.length + 1;
    }
    assert.deepEqual(last, lastTimed);
  } finally {
    await opened.close();
  }
}

describe('the index of a log by time', () => {
  it('agrees with reading every line, in any mix of forms, orders and lengths', () =>
    fc.assert(
      fc.asyncProperty(fc.array(runs, { maxLength: 25, size: 'max' }), fc.constantFrom('', '\n'), (some, ending) =>
        checkIndex(some.flat(), ending),
      ),
      { numRuns: 60, seed: 1 },
    )).timeout(30_000);

  it('counts a line that is too long to read as one', () => {
    const line = forms[0]('10:15:02');
    return checkIndex([line, line + 'x'.repeat(2.5 * maxLineBytes), line, forms[0]('10:15:03')], '\n');
  });
});

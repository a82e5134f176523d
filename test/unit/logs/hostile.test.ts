import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isErrorLine, parseLine, printable, repeatKey } from '../../../src/logs';

// prettier-ignore
const pieces = [
  'Mar 03 10:15:02 h a[1]: ', 'Tue 2026-03-03 10:15:02 UTC ', '2026-03-03T10:15:02Z ', '2026-13-41 99:15:02', '2026/03/03 10:15:02 ',
  'E0303 10:15:02.123456 1 a.go:1] ', 'time="', 'level=info ', 'msg=', 'INFO ', 'stderr F ', '[   4.123456] ', '{"ts":1e300,"msg":"a"}',
  '{"level":"info","msg":', '{"__REALTIME_TIMESTAMP":', '{"a":', 'fatal: [h]: ', '"stderr": "level=', '"', "'", '\\', '\\x1b', '\\u009b', '\x1b', '\x1b]',
  '\x1b[', '[', ']', '}', '[3', ';', ' ', '\t', '\r', '\u00a0', '> ', 'a', 'a=', '1', '1s', ':', '-', 'no ', '\ud800',
];
// eslint-disable-next-line no-control-regex
const control = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/;

function check(text) {
  const line = parseLine(text);
  assert.doesNotMatch(line.message + Object.values(line.fields ?? {}).join(''), control);
  assert.doesNotMatch(printable(text), control);
  if (line.time !== undefined) assert.ok(!Number.isNaN(new Date(line.time).getTime()));
  assert.equal(typeof isErrorLine(line), 'boolean');
  assert.ok(repeatKey(line.message).length <= line.message.length);
}

describe('a hostile line', () => {
  it('decodes to a valid time and to text without control characters', () => {
    const piece = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (parts) => check(parts.join(''))),
      { seed: 1, numRuns: 20_000 },
    );
  });

  // A step that is quadratic in the length would take hours here.
  it('is decoded when it is a megabyte of one piece', () => {
    for (const start of ['', 'time="2026-03-03T10:15:02Z" level=info msg="', 'E0303 10:15:02.123456 1 a.go:1] "a" ']) {
      for (const piece of pieces) check(`${start}${piece.repeat(2 ** 20 / piece.length)}x`);
    }
  });

  it('is decoded when its JSON nests too deeply to print', () =>
    check(`{"level":"info","msg":"a","b":${'['.repeat(100_000)}${']'.repeat(100_000)}}`));
});

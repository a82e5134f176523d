import assert from 'node:assert/strict';
import { parseLines } from '../../../src/cluster/forms/yaml-lines';

const parse = (text: string) => parseLines(text.split('\n'));

describe('YAML as it is saved and pasted', () => {
  it('gives the line of each value, or of the nearest that exists', () => {
    const parsed = parse('a:\n  - b: 1\n    c: |-\n      two\n  - b: "x\n      y"\n    d:\ne: []');
    assert.deepEqual(parsed.value, {
      a: [
        { b: 1, c: 'two' },
        { b: 'x y', d: null },
      ],
      e: [],
    });
    const paths = [['a'], ['a', 0, 'c'], ['a', 1, 'b'], ['a', 1, 'd'], ['a', 1, 'z'], ['e', 0], ['z']];
    assert.deepEqual(paths.map(parsed.lineOf), [1, 2, 4, 6, 4, 7, 0]);
  });

  for (const [flaw, text, value] of [
    ['a cut in single quotes', "a: 1\nb: 'x509: certificate\n  signed by", { a: 1, b: 'x509: certificate signed by' }],
    ['a cut in an escape', 'a: 1\nb: "no such \\', { a: 1, b: 'no such ' }],
    ['a cut in a key', 'a: 1\nb:\n  c: 2\n  mess', { a: 1, b: { c: 2 } }],
    ["Go's closing quote at the margin", "a:\n  b: 'x\n\n'\n  c: 2", { a: { b: 'x\n', c: 2 } }],
    ['dots for lines that were left out', 'a:\n  ...\n  b: 1\n  ...\n  c: 2', { a: { b: 1, c: 2 } }],
    ['a stray word', 'a:\n  b: 1\n  etc\n  c: 2', { a: { b: 1, c: 2 } }],
    ['a value masked with stars', 'a: 1\nb: ***\nc: 2', { a: 1, c: 2 }],
    ['a key given twice', 'a: 1\na: 2', { a: 2 }],
    ['aliases that would expand', 'a: &x [1, 1]\nb: [*x, *x]\nc: 2', { a: [1, 1], c: 2 }],
    ['flaws without end', `a: 1\n${'b: c: d\n'.repeat(500)}e: 2`, { a: 1 }],
  ]) {
    it(`keeps the rest after ${flaw}`, () => assert.deepEqual(parse(text).value, value));
  }

  it('gives up on what is nested without end', () => assert.equal(parse('['.repeat(100_000)), undefined));
});

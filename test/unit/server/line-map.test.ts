import assert from 'node:assert/strict';
import fc from 'fast-check';
import { editorRange, fileLine, lineMap } from '../../../src/server/line-map';

describe('the line map', () => {
  it("takes every character to its place in the editor, and that place back to the file's line", () => {
    const texts = fc.array(fc.constantFrom('a', 'b', 'c', '\r', '\n', '\r\n')).map((parts) => parts.join(''));
    const property = fc.property(texts, (text) => {
      const map = lineMap(text);
      const shown = text.split(/\r\n|\r|\n/);
      text.split(/\r?\n/).forEach((raw, index) => {
        for (const { 0: letter, index: start } of raw.matchAll(/[^\r]/g)) {
          const { line, character } = editorRange(map, index + 1, { start, end: start + 1 }).start;
          assert.equal(shown[line][character], letter);
          assert.deepEqual(
            fileLine(map, line, (at) => shown[at]),
            { line: index + 1, text: raw },
          );
        }
      });
    });
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });
});

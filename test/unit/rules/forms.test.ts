import assert from 'node:assert/strict';
import { builtInCatalogue, exampleLine, matcherFor } from '../../../src/rules';

const catalogue = builtInCatalogue();
const matcher = matcherFor(catalogue);

/** The installer writes each message to its log file, and to a terminal or a pipe. */
const forms = {
  'in a pipe': (level, message) => `level=${level} msg=${message}`,
  'in the log file': (level, message) => `time="2026-03-03T10:00:00Z" level=${level} msg=${JSON.stringify(message)}`,
  'in colour': (level, message) => `\x1b[31m${level.toUpperCase()}\x1b[0m ${message}   `,
};

describe("the installer's console lines", () => {
  const onConsole = catalogue.rules
    .flatMap((rule) => [...rule.examples, ...rule.nearMisses].map(exampleLine))
    .filter(({ line }) => /^(?:DEBUG|INFO|WARNING|ERROR|FATAL) /.test(line));

  for (const [name, write] of Object.entries(forms)) {
    it(`get the same rule ${name}`, () => {
      assert.ok(onConsole.length > 100);
      const differences = onConsole.flatMap(({ line, from }) => {
        const space = line.indexOf(' ');
        const other = write(line.slice(0, space).toLowerCase(), line.slice(space + 1));
        const [expected, actual] = [line, other].map((text) => matcher.match(text, from).best?.rule.id);
        return expected === actual ? [] : [`${actual}, not ${expected}: ${other}`];
      });
      assert.deepEqual(differences, []);
    });
  }
});

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { split } from 'shlex';
import { draftRule, loadCatalogue } from '../../../src/rules';
import { utf16, writeFile, writeTree } from '../../fixtures/archives';
import { analyzeTree, say } from '../diagnosis/logs';

const good = `  - id: network/switch-port-locked
    match: { any: [port security violation] }
    capture: ['violation on (?<port>.+)']
    title: The switch locked {port}
    explanation: Our switches allow one address on a port.
    nextSteps: ['Run \`unlock-port {port}\`.']
`;
const file = (rules) => `version: 1\nrules:\n${rules}`;
const rule = (lines) => `  - id: config/mine\n    title: Mine\n    explanation: Mine.\n${lines}\n`;

async function verdictWith(rules, line) {
  const { catalogue, problems } = await loadCatalogue([writeFile('team.yaml', rules)]);
  assert.deepEqual(problems, []);
  return (await analyzeTree({ 'pasted.txt': line }, { catalogue })).verdict;
}

describe('team rules', () => {
  it('give a verdict with their captured names', async () => {
    const verdict = await verdictWith(file(good), 'ERROR port security violation on Gi1/0/7');
    assert.deepEqual([verdict.title, verdict.nextSteps], ['The switch locked Gi1/0/7', ['Run `unlock-port Gi1/0/7`.']]);
  });

  it('keep a name from a log one harmless word of a command', async () => {
    const { nextSteps } = await verdictWith(file(good), "ERROR port security violation on x; $(id) 'y' `id`");
    assert.deepEqual(split(nextSteps[0].split('`')[1]), ['unlock-port', "x; $(id) 'y' 'id'"]);
    const option = await verdictWith(file(good), 'ERROR port security violation on --all');
    assert.deepEqual(option.nextSteps, ['Run `unlock-port <port>`.']);
  });

  it('open as Windows saves them', async () => {
    const verdict = await verdictWith(utf16(file(good).replaceAll('\n', '\r\n')), 'port security violation on a');
    assert.equal(verdict.rule, 'network/switch-port-locked');
  });

  it('can silence a built-in rule', async () => {
    assert.equal(
      (await verdictWith('version: 1\nsilence: [dns/registry-name]\n', say.pullNoName)).rule,
      'dns/name-unknown',
    );
  });

  it('win a line from a built-in rule, and replace one of their id', async () => {
    assert.equal(
      (await verdictWith(file(rule('    match: { fault: [no-such-host], while: [pull] }')), say.pullNoName)).rule,
      'config/mine',
    );
    const replacing = file(rule('    match: { any: [no such host] }')).replace('config/mine', 'dns/registry-name');
    assert.equal((await verdictWith(replacing, say.pullNoName)).title, 'Mine');
  });

  it('work with a pattern alone, in a large file, and cannot hang on it', async () => {
    const lines = `${'a'.repeat(5000)}!\n`.repeat(60);
    const verdict = await verdictWith(file(rule("    match: { pattern: '^(a+)+$' }")), `${lines}aaa\n`);
    assert.equal(verdict.evidence[0].line, 61);
  });

  it('come from every YAML file of a folder', async () => {
    const folder = writeTree({
      'a.yaml': file(good),
      'b.yml': file(rule('    match: { any: [wobbly] }')),
      'notes.txt': '{',
    });
    const { catalogue, problems } = await loadCatalogue([folder]);
    assert.deepEqual([problems, catalogue.rules.filter(({ teamFile }) => teamFile).length], [[], 2]);
  });

  it('can be started from a line', async () => {
    const line =
      'Mar 03 10:15:02 boot frob[7]: E0303 10:15:02.000000       1 frob.go:9] cannot align widget "w1": it\'s too wobbly';
    const verdict = await verdictWith(draftRule(line), line.replace('w1', 'w22').replaceAll('10:15', '11:30'));
    assert.equal(verdict.rule, 'config/cannot-align-widget');
  });

  const faults = [
    ['an unknown field', '    match: { any: [x] }\n    nextStep: [x]', 7, /"nextStep" is not a field.*nextSteps/],
    ['no match', '    kind: cause', 3, /"match" is missing/],
    ['an empty clause', '    match: { none: [x] }', 6, /one of any, all, pattern and fault/],
    ['an unknown kind', '    match: { any: [x] }\n    kind: error', 7, /cause, symptom, noise/],
    ['an unquoted colon', '    match:\n      any:\n        - error: refused', 8, /single quotes/],
    ['a broken pattern', "    match:\n      pattern: '(?=x'", 7, /pattern is not valid.*RE2/],
    ['an unknown fault', '    match: { fault: [sad] }', 6, /no-such-host/],
    [
      'an example that does not match',
      '    match: { any: [wobbly] }\n    examples:\n      - steady',
      8,
      /does not match/,
    ],
    [
      'a near miss that matches',
      '    match: { any: [wobbly] }\n    nearMisses: [so wobbly]',
      7,
      /matches this near miss/,
    ],
    ['a name that nothing captures', "    match: { any: [x] }\n    nextSteps: ['See {thing}']", 7, /nothing captures/],
    [
      'a name between quotes',
      '    match: { any: [x] }\n    nextSteps:\n      - Run `dig "{host}"`',
      8,
      /between quotes/,
    ],
  ] as const;
  for (const [what, lines, line, words] of faults) {
    it(`report ${what} with its line and remedy, and the others keep working`, async () => {
      const path = writeFile('team.yaml', file(rule(lines) + good));
      const { catalogue, problems } = await loadCatalogue([path]);
      assert.deepEqual(
        problems.map((problem) => [problem.file, problem.line]),
        [[path, line]],
      );
      assert.match(`${problems[0].message} ${problems[0].remedy}`, words);
      assert.deepEqual(
        catalogue.rules.filter(({ teamFile }) => teamFile).map(({ id }) => id),
        ['network/switch-port-locked'],
      );
    });
  }

  const badFiles = [
    ['rules: []\n', /"version" is missing/],
    ['version: 2\n', /later release/],
    ['version: 1\nrules: [\n', /not valid YAML/],
    ['version: 1\nsilence: [dns/nothing]\n', /no rule dns\/nothing/],
    ['', /must be object/],
    ['#'.repeat(1_000_001), /at most 1 MB/],
  ] as const;
  for (const [text, words] of badFiles) {
    it(`report a file of which it must be said: ${words.source}`, async () => {
      const { problems } = await loadCatalogue([writeFile('team.yaml', text)]);
      assert.match(problems.map(({ message, remedy }) => `${message} ${remedy}`).join(), words);
    });
  }

  it('report a path that does not exist', async () => {
    assert.match((await loadCatalogue([join(writeTree({}), 'gone.yaml')])).problems[0].message, /cannot be read/);
  });
});

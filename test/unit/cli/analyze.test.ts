import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { tar, tarGz, writeFile, writeTree, xz } from '../../fixtures/archives';
import { consoleOutput, journal, say } from '../diagnosis/logs';

const root = join(__dirname, '../../..');
const cli = (args, input?) =>
  spawnSync(process.execPath, [join(root, 'dist/cli.js'), ...args], { encoding: 'utf8', input });
const failing = consoleOutput([[0, 'debug', say.apiNoName]]);
const healthy = consoleOutput([[0, 'info', say.installDone]]);

describe('bootstrap-triage analyze', () => {
  it('diagnoses the example bundle', () => {
    const { status, stdout } = cli(['analyze', join(root, 'examples/log-bundle-20260303104512')]);
    assert.equal(status, 1);
    assert.match(stdout, /^Cause: An image of the release is missing from mirror\.example\.com.*Evidence.*Next steps/s);
  });

  it('prints the promised JSON', () => {
    const analysis = JSON.parse(cli(['analyze', writeFile('console.txt', failing), '--json']).stdout);
    const { rule, category, confidence, subject, title, explanation, nextSteps, evidence } = analysis.verdict;
    assert.deepEqual([analysis.schemaVersion, analysis.outcome, analysis.problems], [1, 'failed', []]);
    assert.deepEqual([rule, category, confidence, subject], ['dns/api-name', 'dns', 'high', 'workstation']);
    assert.ok([title, explanation, ...nextSteps].every((text) => typeof text === 'string'));
    assert.deepEqual([evidence[0].file, evidence[0].line, evidence[0].text], ['console.txt', 1, failing.trimEnd()]);
    assert.deepEqual(
      analysis.findings.map((each) => [each.rule, each.category, each.role, each.count]),
      [[rule, 'dns', 'cause', 1]],
    );
  });

  it('exits 0 when nothing failed, and reads standard input', () => {
    const { status, stdout } = cli(['analyze', '-'], healthy);
    assert.deepEqual([status, stdout], [0, 'The install completed.\n']);
  });

  for (const [what, args, words] of [
    ['a missing path', () => [join(writeTree({}), 'gone')], /gone/],
    ['no path', () => [], /give a log bundle/],
    ['an empty folder', () => [writeTree({})], /is empty/],
    ['text that is no log', () => [writeFile('notes.txt', 'Buy milk.\n')], /holds no log/],
    ['an unknown flag', () => ['--nope'], /unknown option/],
  ] as const) {
    it(`answers ${what} with one line and exit code 2`, () => {
      const { status, stdout, stderr } = cli(['analyze', ...args()]);
      assert.deepEqual([status, stdout, stderr.trimEnd().split('\n').length], [2, '', 1]);
      assert.match(stderr, words);
    });
  }

  it('prints one line for each of several paths, also past one that is missing', () => {
    const paths = [writeFile('a.txt', failing), join(writeTree({}), 'gone'), writeFile('b.txt', healthy)];
    const { status, stdout } = cli(['analyze', '--json', ...paths]);
    const lines = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      lines.map(({ path, outcome }) => [path, outcome]),
      [
        [paths[0], 'failed'],
        [paths[1], undefined],
        [paths[2], 'succeeded'],
      ],
    );
    assert.equal(status, 2);
  });

  it("takes the installer's --dir and --file", () => {
    const name = 'log-bundle-20260303103000.tar.gz';
    const dir = writeTree({
      [name]: tarGz({ 'bootstrap/journals/release-image.log': journal([[1, 'podman[7]', say.pullRefused]]) }),
    });
    const fileOf = (args) => JSON.parse(cli(['analyze', '--json', ...args]).stdout).verdict.evidence[0].file;
    assert.equal(fileOf(['--dir', dir]), `${name}/bootstrap/journals/release-image.log`);
    assert.equal(fileOf(['--dir', dir, '--file', name]), 'bootstrap/journals/release-image.log');
  });

  it('lets neither escape codes nor secrets from a log through', () => {
    const line = `ERROR \x1b]0;title\x07\x1b[2J\x9b1m via http://me:hunter2pass@proxy.example.com:3128 ${say.pullNoName}\n`;
    for (const flags of [[], ['--json']]) {
      const { stdout } = cli(['analyze', '-', ...flags], line);
      assert.match(stdout, /quay\.io does not resolve/);
      assert.doesNotMatch(stdout.replaceAll('\n', ''), /\p{Cc}|hunter2pass/u);
    }
  });

  it('reports a faulty team rule and goes on', () => {
    const { status, stderr } = cli(
      ['analyze', '-', '--rules', writeFile('team.yaml', 'version: 1\nrules:\n  - id: x\n')],
      failing,
    );
    assert.equal(status, 1);
    assert.match(stderr, /team\.yaml:3: /);
  });
});

describe('bootstrap-triage rules', () => {
  it('lists the rules of a category', () => assert.match(cli(['rules', 'ssh']).stdout, /^(ssh\/\S+ +\w+ +.+\n)+$/));
  it('explains one', () =>
    assert.match(cli(['rules', 'dns/api-name']).stdout, /Next steps.*dig \+short <host>.*Matches/s));
  it('refuses an unknown id', () => assert.equal(cli(['rules', 'dns/nothing']).status, 2));
});

describe('an archive that is unpacked while the command loads', () => {
  const logs = { '.openshift_install.log': 'level=fatal msg=write /tmp/a: no space left on device\n' };

  for (const [what, name, bytes] of [
    ['is what its name says', 'a.tar.xz', () => xz(tar(logs))],
    ['is a gzip by another name', 'a.tar.xz', () => tarGz(logs)],
    ['is an xz by the name of a zstd', 'a.tar.zst', () => xz(tar(logs))],
  ] as const) {
    it(`gets its verdict, also twice over, when it ${what}`, () => {
      const path = writeFile(name, bytes());
      const { stdout } = spawnSync(process.execPath, [join(root, 'dist/cli.js'), 'analyze', '--json', path, path]);
      const rules = stdout
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).verdict.rule);
      assert.deepEqual(rules, ['resources/disk-full', 'resources/disk-full']);
    });
  }
});

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder, writeFile } from '../../fixtures/archives';
import { leaks, plantedAgentGather, plantedInstall, secrets } from './planted';

function run(args, input?) {
  return spawnSync(process.execPath, [join(__dirname, '../../../dist/cli.js'), ...args], { input, encoding: 'utf8' });
}

function conclusion(path) {
  const { outcome, verdict, findings } = JSON.parse(run(['analyze', path, '--json']).stdout);
  const lines = verdict.evidence.map(({ line }) => line);
  return [
    outcome,
    verdict.rule,
    verdict.confidence,
    lines,
    findings.map(({ rule, role, count }) => [rule, role, count]),
  ];
}

describe('sharing from the command line', () => {
  for (const command of ['analyze', 'analyze --json', 'report']) {
    it(`${command} quotes the line and removes its secrets`, () => {
      const { stdout, stderr } = run([...command.split(' '), plantedInstall()]);
      assert.match(stdout, /me:REDACTED@/);
      // The line repeats the vCenter password bare. Only install-config.yaml tells that it is one.
      assert.deepEqual(leaks(stdout + stderr, Object.values(secrets)), []);
    });
  }

  for (const [name, plant] of Object.entries({
    'an install directory': plantedInstall,
    'an agent-gather archive': plantedAgentGather,
  })) {
    for (const flags of [[], ['--stand-ins']]) {
      it(`${['redact', ...flags].join(' ')} copies ${name} with the same verdict`, () => {
        const [original, copy] = [plant(), join(temporaryFolder(), 'copy.tar.gz')];
        const { status, stdout } = run(['redact', original, '--output', copy, ...flags]);
        assert.equal(status, 0);
        assert.match(stdout, /^Wrote [^]*Removed in[^]*Left out[^]*best effort/);
        assert.deepEqual(conclusion(copy), conclusion(original));
      });
    }
  }

  it('redact takes a log from standard input', () => {
    const output = join(temporaryFolder(), 'copy.log');
    assert.equal(run(['redact', '-', '-o', output], 'password=calvin\r\n').status, 0);
    assert.equal(readFileSync(output, 'utf8'), 'password=REDACTED\r\n');
  });

  it('report writes to a file what it would print', () => {
    const [original, folder] = [plantedInstall(), temporaryFolder()];
    assert.equal(run(['report', original, '--output', join(folder, 'report.md')]).status, 0);
    assert.deepEqual(readdirSync(folder), ['report.md']);
    assert.equal(readFileSync(join(folder, 'report.md'), 'utf8'), run(['report', original]).stdout);
  });

  for (const command of ['report', 'redact']) {
    it(`${command} does not write over its input`, () => {
      const log = writeFile('bootkube.log', 'level=info msg="password=calvin"\n');
      const { status, stderr } = run([command, log, '--output', log]);
      assert.equal(status, 2);
      assert.match(stderr, /^bootstrap-triage: .* (?:already exists|is the original).*\n$/);
      assert.equal(readFileSync(log, 'utf8'), 'level=info msg="password=calvin"\n');
    });
  }
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseLine } from '../../../src/logs';

const entries = [
  { time: '2025-12-31T23:59:58.250Z', boot: 'a', program: 'bootkube.sh', text: 'Rendering MCO manifests...' },
  {
    time: '2025-12-31T23:59:59.500Z',
    boot: 'a',
    program: 'kubelet',
    prefix: 'E1231 23:59:59.499000    7 sync.go:88] ',
    text: 'sync failed',
    level: 'error',
  },
  {
    time: '2026-01-01T00:00:01.750Z',
    boot: 'b',
    program: 'crio',
    prefix: 'level=warning msg=',
    text: 'größer',
    level: 'warning',
  },
];

function exportOf({ time, boot, program, prefix = '', text }, index) {
  const fields = {
    __REALTIME_TIMESTAMP: Date.parse(time) * 1000,
    __MONOTONIC_TIMESTAMP: (index + 1) * 1e6,
    _BOOT_ID: boot.repeat(32),
    _HOSTNAME: 'boot-0.example.com',
    _SYSTEMD_UNIT: `${program}.service`,
    _PID: 7,
    SYSLOG_IDENTIFIER: program,
    PRIORITY: 6,
    MESSAGE: prefix + text,
  };
  return `${Object.entries(fields)
    .map((field) => field.join('='))
    .join('\n')}\n\n`;
}

describe('the output of the real journalctl', () => {
  let folder;
  before(() => {
    const remote = ['/usr/lib', '/lib'].map((lib) => `${lib}/systemd/systemd-journal-remote`).find(existsSync);
    assert.ok(remote, 'Install systemd-journal-remote (apt-get install systemd-journal-remote).');
    folder = mkdtempSync(join(tmpdir(), 'journal-'));
    execFileSync(remote, [`--output=${folder}/test.journal`, '-'], {
      input: entries.map(exportOf).join(''),
      stdio: 'pipe',
    });
  });
  after(() => folder && rmSync(folder, { recursive: true }));

  function check(output, zone, zoneMinutes, colours) {
    const env = { PATH: process.env.PATH, TZ: zone, LC_ALL: 'C.UTF-8', SYSTEMD_COLORS: colours };
    const text = execFileSync('journalctl', [`--file=${folder}/test.journal`, `--output=${output}`, '--no-pager'], {
      env,
    });
    const hint = { near: Date.parse('2026-01-01T01:00:00Z'), zoneMinutes };
    const lines = text
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => parseLine(line, hint));
    const precision = /precise|json/.test(output) ? 1 : 1000;
    assert.deepEqual(
      lines
        .filter(({ message }) => !message.startsWith('-- '))
        .map(({ time, host, source, pid, level, message }) => ({ time, host, source, pid, level, message })),
      entries.map(({ time, program, level, text }) => ({
        time: Math.floor(Date.parse(time) / precision) * precision,
        host: 'boot-0.example.com',
        source: output === 'with-unit' ? `${program}.service` : program,
        pid: 7,
        level,
        message: text,
      })),
    );
  }

  for (const output of [
    'short',
    'short-precise',
    'short-iso',
    'short-iso-precise',
    'short-full',
    'with-unit',
    'json',
  ]) {
    it(`is read as ${output}, across New Year and a reboot`, () => check(output, 'UTC', 0, '0'));
    it(`is read as ${output}, in colour and in another zone`, () => check(output, 'IST-5:30', 330, '1'));
  }
});

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { openBundle } from '../../../src/bundle';
import { journalExport, writeTree } from '../../fixtures/archives';
import { journalEntry } from '../../fixtures/bundles';
import { check, kinds, textOf } from '../../unit/bundle/check';
import { run } from './programs';

describe('a real journal', () => {
  let folder: string;
  const journalctl = (...args: string[]) =>
    run('systemd', ['journalctl', '--file', 'a.journal', '--all', ...args], folder);

  before(() => {
    const named = (unit: string) => ({ SYSLOG_IDENTIFIER: `${unit}.service` });
    const entries = [
      ...Array.from({ length: 3000 }, (_, n) => journalEntry(n / 8, 'crio', `Pulling layer ${n}`, named('crio'))),
      journalEntry(400, 'bootkube', 'Error: one\ntwo\tthree', named('bootkube')),
      journalEntry(401, 'bootkube', 'grüße 日本', { ...named('bootkube'), BLOB: Buffer.from([0, 10, 10, 255]) }),
      journalEntry(402, 'x', 'bootkube.service: Failed', {
        _SYSTEMD_UNIT: 'init.scope',
        SYSLOG_IDENTIFIER: 'systemd',
        _PID: '1',
        UNIT: 'bootkube.service',
      }),
      journalEntry(500, 'crio', 'Starting', { ...named('crio'), _BOOT_ID: 'c'.repeat(32) }),
    ];
    folder = writeTree({ 'a.export': journalExport(entries) });
    run('systemd-journal-remote', ['systemd-journal-remote', '--output', 'a.journal', 'a.export'], folder);
  });

  it('reads from its export as journalctl prints it, whole and by unit', () =>
    check(journalctl('--output', 'export'), async (bundle) => {
      const printed = (...args: string[]) =>
        journalctl('--output', 'short-iso-precise', ...args)
          .toString()
          .replace(/^-- (Logs|Journal) begin.*\n/, '');
      // Older versions leave the colon out of the zone, and so indent by one less.
      const normal = (text: string) =>
        text
          .replaceAll('+0000 ', '+00:00 ')
          .replace(/^ +/gm, ' ')
          .replace(/\t| {8}/g, ' ');
      assert.equal(normal(await textOf(bundle, 'sent')), normal(printed()));
      assert.equal(normal(await textOf(bundle, 'sent/bootkube.log')), normal(printed('--unit', 'bootkube')));
      assert.deepEqual(bundle.problems, []);
    }));

  for (const format of ['export', 'json', 'short-iso', 'with-unit']) {
    it(`gives its year when saved as ${format}`, () =>
      check({ 'saved.json': journalctl('--output', format), 'saved.txt': journalctl('--output', format) }, (bundle) => {
        assert.match(kinds(bundle)['saved.txt'], /^(log|whole-journal)$/);
        assert.equal(new Date(bundle.time.near).toISOString().slice(0, 16), '2026-03-03T10:23');
      }));
  }

  it("says how to convert journald's own file", () =>
    assert.rejects(openBundle(join(folder, 'a.journal')), /--output export/));
});

import assert from 'node:assert/strict';
import { parseLine } from '../../../src/logs';
import { under, type Tree } from '../../fixtures/archives';
import { criInspect, installerLine, journalHeader, journalLine } from '../../fixtures/bundles';
import { check } from './check';

const journal = (text: string): Tree => ({ 'bootstrap/journals/bootkube.log': text });
const plain = journal(journalLine);

describe('the year and zone of a bundle', () => {
  const utc = '2026-03-03T10:15:02.000Z';
  const cases: [title: string, tree: Tree, timeOfLine: string][] = [
    ["the installer's log under another name, but not its zone", { ...plain, 'output.txt': installerLine }, utc],
    ['a journal header', journal(journalHeader + journalLine), utc],
    [
      'a journal header in another zone',
      journal(journalHeader.replaceAll('UTC', 'CET') + journalLine),
      '2026-03-03T09:15:02.000Z',
    ],
    [
      'the whole journal',
      { ...plain, 'bootstrap/journals/journal.log': 'Tue 2026-03-03 10:15:02 UTC h a.service[1]: x\n' },
      utc,
    ],
    [
      'a time that a journal line wraps',
      journal('Mar 03 10:15:02 h crio[1]: time="2026-03-03 10:15:02.1+05:30" level=info msg=x\n'),
      '2026-03-03T04:45:02.000Z',
    ],
    ['a service record', { ...plain, 'bootstrap/services/a.json': '[{"timestamp":"2026-03-03T10:00:00Z"}]' }, utc],
    ['an .inspect file', { ...plain, 'bootstrap/containers/a-1.inspect': criInspect('a', {}) }, utc],
    ["the bundle's name", under('log-bundle-20260303114500', plain), utc],
    ["the installer's log, but not its zone", { ...plain, '.openshift_install.log': installerLine }, utc],
    [
      'a bundle gathered after New Year',
      under('log-bundle-20270101000500', journal('Dec 31 23:59:00 h a[1]: x\n')),
      '2026-12-31T23:59:00.000Z',
    ],
    [
      'the latest of two bundles',
      { ...under('log-bundle-20240303114500', plain), ...under('log-bundle-20260303114500', plain) },
      utc,
    ],
  ];
  for (const [title, tree, expected] of cases) {
    it(`come from ${title}`, () =>
      check(tree, (bundle) => {
        const line = title.includes('New Year') ? 'Dec 31 23:59:00 h a[1]: x' : journalLine.trim();
        assert.equal(new Date(parseLine(line, bundle.time).time ?? 0).toISOString(), expected);
        assert.equal(bundle.yearKnown, true);
      }));
  }

  it('are not taken from a date that a message speaks of', () =>
    check(journal('Mar 03 10:15:02 h a[1]: certificate expires 2027-03-03T10:15:02Z\n'), (bundle) =>
      assert.equal(bundle.yearKnown, false),
    ));

  it('keep lines in order across New Year when the year is unknown', () => {
    const lines = ['Dec 31 23:59:00 h a[1]: x', 'Jan 01 00:01:00 h a[1]: y'];
    return check(journal(lines.join('\n')), (bundle) => {
      const [before, after] = lines.map((line) => parseLine(line, bundle.time).time ?? NaN);
      assert.equal(after - before, 120_000);
    });
  });

  it("date a gathering by its name, in the workstation's zone", () =>
    check({ '.openshift_install.log': installerLine, ...under('log-bundle-20260303114500', plain) }, (bundle) =>
      assert.equal(bundle.roots[0].gatheredAt, Date.parse('2026-03-03T10:45:00Z')),
    ));
});

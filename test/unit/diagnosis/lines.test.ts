import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBundle } from '../../../src/bundle';
import { analyze, createScanCache, explainLine } from '../../../src/diagnosis';
import { builtInCatalogue } from '../../../src/rules';
import { writeTree } from '../../fixtures/archives';
import { installerLog, journal, say } from './logs';

const file = 'bootstrap/journals/release-image.log';
const text = journal([
  [0, 'systemd[1]', 'Starting Download the OpenShift Release Image...'],
  [1, 'podman[7]', say.pullRefused],
  [2, 'podman[7]', say.pullRefused],
  [2, 'pull.sh[6]', say.pullRetry],
  [3, 'frob[8]', 'E0303 10:03:00.000000       1 frob.go:9] cannot align the widget'],
  [3, 'frob[8]', 'All is well'],
  [3, 'podman[7]', say.pullRefused],
]);

describe('explaining a line', () => {
  let explain;
  before(async () => {
    const { bundle } = await openBundle(writeTree({ [file]: text }));
    const context = { bundle, analysis: await analyze(bundle), catalogue: builtInCatalogue() };
    explain = (line) => explainLine(context, { file, line }, text.split('\n')[line - 1]);
  });

  it('knows a repeat of the cause that is not among its evidence', () => {
    const { role, isVerdict, count, range } = explain(3);
    assert.deepEqual([role, isVerdict, count], ['cause', true, 3]);
    assert.match(text.split('\n')[2].slice(range.start, range.end), /^unauthorized/);
  });
  it('links a symptom to its cause', () => assert.equal(explain(4).cause.rule, 'registry-auth/pull-refused'));
  it('names a milestone', () => assert.equal(explain(1).kind, 'milestone'));
  it('decodes an error that no rule knows', () =>
    assert.deepEqual([explain(5).kind, explain(5).parts.caller], ['unknown-error', 'frob.go:9']));
  it('says nothing about an ordinary line', () => assert.equal(explain(6), undefined));
});

describe('analysing again', () => {
  it('reads only the file that grew', async () => {
    const folder = writeTree({ [file]: text, '.openshift_install.log': installerLog([[0, 'info', say.apiWait]]) });
    const opened = await openBundle(folder);
    const cache = createScanCache();
    assert.equal((await analyze(opened.bundle, { cache })).outcome, 'failed');

    appendFileSync(join(folder, '.openshift_install.log'), installerLog([[9, 'info', say.bootstrapDone]]));
    await opened.refresh();
    const totals = new Set();
    const again = await analyze(opened.bundle, { cache, onProgress: (_, total) => totals.add(total) });
    assert.equal(again.outcome, 'succeeded');
    assert.deepEqual([...totals], [opened.bundle.files.find(({ kind }) => kind === 'installer-log').size]);
  });

  it('stops when it is cancelled', async () => {
    const { bundle } = await openBundle(writeTree({ [file]: text }));
    await assert.rejects(analyze(bundle, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  });
});

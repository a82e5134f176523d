import assert from 'node:assert/strict';
import { errorChart } from '../../../src/timeline';
import { bootkube, kubelet, noise, short, wholeJournal, withBundle, withUnit } from './bundles';

const chartOf = (files, options) => withBundle(files, (context) => errorChart(context, options));
const installer = (time, level) => `time="${time}Z" level=${level} msg="text"`;

describe('the error chart', () => {
  it("counts each host's errors once, without noise, and leads to the first of a bucket", async () => {
    const files = {
      '.openshift_install.log': [installer('2026-03-03T10:00:30', 'info'), installer('2026-03-03T10:09:00', 'fatal')],
      [bootkube]: [
        short('10:01:00', 'fine'),
        short('10:01:10', 'Error: a', 'render[9]'),
        short('10:01:10', 'Error: a', 'bootkube.sh[8]'),
        short('10:01:50', 'Error: b'),
      ],
      [wholeJournal]: [withUnit('10:01:10', 'Error: a', 'bootkube.service[8]')],
      [kubelet]: [short('10:02:00', noise)],
    };
    assert.deepEqual(await chartOf(files, { maxBuckets: 12 }), {
      start: '2026-03-03T10:00:00.000Z',
      bucketSeconds: 60,
      buckets: 10,
      lanes: [
        { host: 'installer', buckets: [{ index: 9, count: 1, first: { file: '.openshift_install.log', line: 2 } }] },
        { host: 'bootstrap', buckets: [{ index: 1, count: 2, first: { file: bootkube, line: 2 } }] },
        { host: '192.0.2.11', buckets: [] },
      ],
    });
  });

  it('leaves out what was logged days before', async () => {
    const times = ['2026-02-20T08:00:00', '2026-03-03T10:00:00', '2026-03-03T10:30:00'];
    const chart = await chartOf({ '.openshift_install.log': times.map((time) => installer(time, 'error')) });
    assert.deepEqual([chart.start, chart.lanes[0].buckets.length], ['2026-03-03T10:00:00.000Z', 2]);
  });

  it('counts every error of a log that is read in slices', async () => {
    const clock = (at) => new Date(36_000_000 + at * 100).toISOString().slice(11, 19);
    const lines = Array.from({ length: 20_000 }, (_, at) => short(clock(at), `Error: ${'x'.repeat(1000)}`));
    const { lanes } = await chartOf({ [kubelet]: lines });
    assert.equal(
      lanes[0].buckets.reduce((sum, { count }) => sum + count, 0),
      lines.length,
    );
  });

  it('is empty when no line has a time', async () => {
    const { buckets, lanes } = await chartOf({ [bootkube]: ['ERROR no luck'] });
    assert.deepEqual([buckets, lanes], [0, []]);
  });

  it('stops when cancelled', () =>
    assert.rejects(chartOf({ [bootkube]: [short('10:00:00', 'a')] }, { signal: AbortSignal.abort() }), {
      name: 'AbortError',
    }));
});

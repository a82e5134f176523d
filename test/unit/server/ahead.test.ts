import assert from 'node:assert/strict';
import { Ahead } from '../../../src/server/ahead';

/** Work that ends when it is told to, or is stopped. */
function work() {
  const runs = [];
  const ahead = new Ahead(
    (signal) =>
      new Promise((finish, fail) => {
        runs.push({ finish, fail, signal });
        signal.addEventListener('abort', () => fail(signal.reason));
      }),
  );
  return { ahead, runs };
}
const request = () => new AbortController().signal;

describe('work that is done ahead', () => {
  it('is taken over by a request for it, and done once', async () => {
    const { ahead, runs } = work();
    const answers = [ahead.prepare(), ahead.get(request())];
    runs[0].finish('chart');
    assert.deepEqual([...(await Promise.all(answers)), await ahead.get(request())], [false, 'chart', 'chart']);
    assert.equal(runs.length, 1);
  });

  it('gives way to a request for something else, and starts again when it is asked for', async () => {
    const [chart, timeline] = [work(), work()];
    const prepared = chart.ahead.prepare();
    const asked = [timeline.ahead.get(request())];
    assert.equal(await prepared, false);
    asked.push(chart.ahead.get(request()));
    timeline.runs[0].finish('timeline');
    chart.runs[1].finish('chart');
    assert.deepEqual(await Promise.all(asked), ['timeline', 'chart']);
  });

  it('goes on to more only when nothing is asked for', async () => {
    const [chart, timeline] = [work(), work()];
    const asked = timeline.ahead.get(request());
    assert.deepEqual([await chart.ahead.prepare(), chart.runs.length], [false, 0]);
    timeline.runs[0].finish('timeline');
    await asked;
    const prepared = chart.ahead.prepare();
    chart.runs[0].finish('chart');
    assert.deepEqual([await prepared, await timeline.ahead.prepare()], [true, true]);
  });

  it('stops when the last request for it is cancelled', async () => {
    const { ahead, runs } = work();
    const requests = [new AbortController(), new AbortController()];
    const answers = requests.map(({ signal }) => ahead.get(signal));
    requests[0].abort();
    assert.equal(runs[0].signal.aborted, false);
    requests[1].abort();
    await Promise.all(answers.map((answer) => assert.rejects(answer, { name: 'AbortError' })));
  });

  it('does not remember a failure', async () => {
    const { ahead, runs } = work();
    const prepared = ahead.prepare();
    runs[0].fail(new Error('gone'));
    await prepared;
    const answer = ahead.get(request());
    runs[1].finish('back');
    assert.equal(await answer, 'back');
  });
});

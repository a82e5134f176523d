import { posix } from 'node:path';
import { filterInTurns, groupBy } from '../bundle';
import type { AnalysisContext } from '../diagnosis';
import { isErrorLine } from '../logs';
import type { ErrorChart, ErrorLane } from './chart-data';
import { withoutCopies } from './copies';
import { locationOf, readWindow, type Entry, type Window } from './entries';
import { ofOneInstall } from './one-install';
import { defaultMoment } from './moment';
import { noiseTest } from './noise';
import { indexLogs, type Block, type IndexedLog } from './time-index';

export interface ChartOptions {
  /** The chart is at most this many buckets wide; 120 by default. */
  maxBuckets?: number;
  signal?: AbortSignal;
}

const hour = 3_600_000;
/** A silence this long separates one try at installing from another. */
const longSilence = 3 * hour;
/** A lane whose logs are further than this from the failure would squeeze the rest into one bucket. */
const furthest = 24 * hour;
const roundSeconds = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200, 86_400];
/** Copies of a line are told apart in memory, so a lane is read in slices of time of about this many bytes. */
const sliceBytes = 16 << 20;

function blocksByTime(logs: IndexedLog[]): Block[] {
  return logs.flatMap(({ blocks }) => blocks).sort((a, b) => a.earliest - b.earliest);
}

/** The stretch of activity that is nearest to the moment, if any is near. */
function stretchNear(logs: IndexedLog[], moment: number): Window | undefined {
  const stretches: Window[] = [];
  for (const { earliest, latest } of blocksByTime(logs)) {
    const current = stretches.at(-1);
    if (current && earliest - current.end < longSilence) current.end = Math.max(current.end, latest);
    else stretches.push({ start: earliest, end: latest });
  }
  const distance = ({ start, end }: Window): number => Math.max(0, start - moment, moment - end);
  return stretches.filter((stretch) => distance(stretch) <= furthest).sort((a, b) => distance(a) - distance(b))[0];
}

function slicesOf(logs: IndexedLog[], window: Window): Window[] {
  const slices: Window[] = [];
  let start = window.start;
  let bytes = 0;
  for (const { earliest, latest, from, to } of blocksByTime(logs)) {
    if (latest < window.start || earliest > window.end) continue;
    if (bytes >= sliceBytes && earliest > start) {
      slices.push({ start, end: earliest - 1 });
      [start, bytes] = [earliest, 0];
    }
    bytes += to - from;
  }
  return [...slices, { start, end: window.end }];
}

async function countErrors(
  context: AnalysisContext,
  logs: IndexedLog[],
  window: Window,
  bucketOf: (time: number) => number,
  signal?: AbortSignal,
): Promise<ErrorLane['buckets']> {
  const isNoise = noiseTest(context);
  const buckets: ErrorLane['buckets'] = [];
  for (const slice of slicesOf(logs, window)) {
    const errors: Entry[] = [];
    const take = (entry: Entry): void => {
      if (isErrorLine(entry.parts)) errors.push(entry);
    };
    for (const log of logs)
      await readWindow(log, { window: slice, onlyErrors: true }, context.bundle.time, take, signal);
    const events = await withoutCopies(errors, undefined, signal);
    for (const entry of await filterInTurns(events, (event) => !isNoise(event), signal)) {
      const index = bucketOf(entry.time);
      const current = buckets.at(-1);
      if (current?.index === index) current.count++;
      else buckets.push({ index, count: 1, first: locationOf(entry) });
    }
  }
  return buckets;
}

/** Counts error lines for each host over the time of the attempt that was judged. Each event counts once. */
export async function errorChart(context: AnalysisContext, options: ChartOptions = {}): Promise<ErrorChart> {
  const { maxBuckets = 120, signal } = options;
  const logs = ofOneInstall(context, (await indexLogs(context.bundle, signal)).logs);
  const moment = (await defaultMoment(context, logs))?.time ?? 0;

  const logsByHost = groupBy(logs, ({ host, file }) => host ?? posix.basename(file.path));
  const earlierEnd = Date.parse(context.analysis.earlierAttempts.at(-1)?.endedAt ?? '') + 1000;
  const lanes = [...logsByHost].flatMap(([host, hostLogs]) => {
    const stretch = stretchNear(hostLogs, moment);
    if (stretch && host === 'installer' && earlierEnd <= moment) stretch.start = Math.max(stretch.start, earlierEnd);
    return stretch && stretch.start <= stretch.end ? [{ host, hostLogs, stretch }] : [];
  });
  if (lanes.length === 0) return { start: new Date(moment).toISOString(), bucketSeconds: 60, buckets: 0, lanes: [] };
  lanes.sort((a, b) => Number(b.host === 'installer') - Number(a.host === 'installer'));

  const earliest = Math.min(...lanes.map(({ stretch }) => stretch.start));
  const latest = Math.max(...lanes.map(({ stretch }) => stretch.end));
  // Starting on a round time takes up to one more bucket.
  const leastSeconds = (latest - earliest) / 1000 / Math.max(1, maxBuckets - 1);
  const bucketSeconds = roundSeconds.find((seconds) => seconds > leastSeconds) ?? Math.ceil(leastSeconds) + 1;
  const start = earliest - (earliest % (bucketSeconds * 1000));
  const bucketOf = (time: number): number => Math.floor((time - start) / 1000 / bucketSeconds);

  const chart: ErrorChart = {
    start: new Date(start).toISOString(),
    bucketSeconds,
    buckets: bucketOf(latest) + 1,
    lanes: [],
  };
  for (const { host, hostLogs, stretch } of lanes) {
    const window = { start: host === 'installer' ? stretch.start : earliest, end: latest };
    chart.lanes.push({ host, buckets: await countErrors(context, hostLogs, window, bucketOf, signal) });
  }
  return chart;
}

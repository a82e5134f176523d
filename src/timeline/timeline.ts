import { filterInTurns } from '../bundle';
import type { AnalysisContext } from '../diagnosis';
import { clockWarnings } from './clocks';
import { withoutCopies } from './copies';
import { readWindow, unitOf, type Entry, type Window } from './entries';
import { eventEntries } from './events';
import { entryFilter, hostFilter, logsOfHosts, ownNames } from './filters';
import { glanceWindow } from './glance';
import { headingLines } from './heading';
import { layOut } from './layout';
import { charactersRead, charactersShown, documentLimit, glanceLimit, linesIn, nearest, readingLimit } from './limits';
import { findMoment, type Moment } from './moment';
import { noiseTest } from './noise';
import { ofOneInstall } from './one-install';
import { foldRepeats } from './repeats';
import { indexLogs, type IndexedLog } from './time-index';
import type { Timeline, TimelineQuery } from './timeline-data';

export const defaultWindowSeconds = 120;

const halfReadingLimit = { lines: readingLimit.lines / 2, characters: readingLimit.characters / 2 };

/** Whole seconds, since that is what the lines show. */
function windowAround(time: number, seconds: number): Window {
  const second = Math.floor(time / 1000) * 1000;
  const half = Math.ceil(Math.min(seconds, 1e10) / 2) * 1000;
  return { start: Math.max(0, second - half), end: second + half + 999 };
}

/** The entries that pass the filters. When they are too many, `window` narrows as they are read. */
async function collect(
  context: AnalysisContext,
  logs: IndexedLog[],
  query: TimelineQuery,
  moment: Moment,
  window: Window,
  signal?: AbortSignal,
): Promise<{ entries: Entry[]; pinned?: Entry; units: string[] }> {
  const [isFromHost, passes] = [hostFilter(query), entryFilter(query)];
  const units = new Set<string>();
  let entries: Entry[] = [];
  let pinned: Entry | undefined;
  let held = { lines: 0, characters: 0 };
  const take = (entry: Entry): void => {
    if (!isFromHost(entry)) return;
    units.add(unitOf(entry));
    if (!passes(entry)) return;
    if (entry.line === moment.line?.line && entry.log.file.path === moment.line.file) pinned = entry;
    entries.push(entry);
    held.lines += linesIn(entry);
    held.characters += charactersRead(entry);
    if (held.lines > readingLimit.lines || held.characters > readingLimit.characters) {
      entries = nearest(entries, { time: moment.time, pinned }, window, halfReadingLimit, charactersRead);
      held = { ...halfReadingLimit };
    }
  };
  for (const log of logs) await readWindow(log, { window }, context.bundle.time, take, signal);
  for (const event of await eventEntries(context, window)) take(event);
  return { entries, pinned, units: [...units].sort() };
}

/**
 * Merges the bundle's logs by time around a moment. Throws InputError when the logs have no times, or the query
 * names a moment or a host that they lack.
 */
export function buildTimeline(
  context: AnalysisContext,
  query: TimelineQuery = {},
  signal?: AbortSignal,
): Promise<Timeline> {
  return build(context, query, 'whole', signal);
}

/** The same in a time that does not grow with the window. That of a busy window is `partial`. */
export function glanceAtTimeline(
  context: AnalysisContext,
  query: TimelineQuery,
  signal?: AbortSignal,
): Promise<Timeline> {
  return build(context, query, 'glance', signal);
}

async function build(
  context: AnalysisContext,
  query: TimelineQuery,
  extent: 'whole' | 'glance',
  signal?: AbortSignal,
): Promise<Timeline> {
  const { bundle } = context;
  const { logs: indexed, problems } = await indexLogs(bundle, signal);
  const { around } = query;
  const ofLine = indexed.find(({ file }) =>
    typeof around === 'object' ? around.file === file.path : around?.startsWith(`${file.path}:`),
  );
  const allLogs = ofOneInstall(context, indexed, ofLine?.file.path);
  const moment = await findMoment(context, allLogs, around);
  const names = await ownNames(bundle);
  const logs = logsOfHosts(allLogs, query.hosts ?? [], names);
  const { windowSeconds = defaultWindowSeconds } = query;
  const windowOf = (seconds: number): Window => windowAround(moment.time, seconds);
  const asked = windowOf(windowSeconds);
  const window = extent === 'glance' ? glanceWindow(logs, windowSeconds, windowOf) : { ...asked };

  const { entries, pinned, units } = await collect(context, logs, query, moment, window, signal);
  const events = await withoutCopies(entries, pinned, signal);
  const folded = query.showRepeats ? events : await foldRepeats(events, pinned, signal);
  const isNoise = noiseTest(context);
  const notable = query.showNoise
    ? folded
    : await filterInTurns(folded, (entry) => entry === pinned || !isNoise(entry), signal);
  const limit = extent === 'glance' ? glanceLimit : documentLimit;
  const shown = nearest(notable, { time: moment.time, pinned }, window, limit, charactersShown);
  const isNarrowed = shown.length < notable.length || window.start > asked.start || window.end < asked.end;

  const total = (list: Entry[]): number => list.reduce((sum, entry) => sum + entry.count, 0);
  const summary = {
    cut: isNarrowed && extent === 'whole',
    partial: isNarrowed && extent === 'glance',
    shown: shown.length,
    hidden: { noise: total(folded) - total(notable), repeats: total(shown) - shown.length },
    clockWarnings: clockWarnings(bundle, allLogs),
  };
  const { yearKnown } = bundle;
  const heading = headingLines({ ...summary, query, moment, window, yearKnown, logs, ownNames: names, problems });
  const focus = pinned ?? shown.find(({ time }) => time >= moment.time) ?? shown.at(-1);
  const body = await layOut(shown, focus, yearKnown, signal);
  return {
    around: new Date(moment.time).toISOString(),
    start: new Date(window.start).toISOString(),
    end: new Date(window.end).toISOString(),
    lines: heading.concat(body.lines),
    focus: shown.length > 0 ? heading.length + body.focus : 0,
    hosts: [...new Set(allLogs.flatMap(({ host, blocks }) => (host !== undefined && blocks.length > 0 ? [host] : [])))],
    units,
    ...summary,
  };
}

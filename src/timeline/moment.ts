import { InputError, readLines, type Location } from '../bundle';
import type { AnalysisContext } from '../diagnosis';
import { parseLine, parseTimestamp, printable, type TimeHint } from '../logs';
import { readBlocks } from './entries';
import { momentOfEvent } from './events';
import type { IndexedLog } from './time-index';

export interface Moment {
  time: number;
  /** The first line of the entry that it was taken from. */
  line?: Location;
  /** Where a moment that nobody chose came from. */
  origin?: "the verdict's line" | 'the end of the logs';
}

const day = 86_400_000;

/** A line with no time of its own has that of the nearest line before it or, failing that, after it. */
async function momentOfLine(logs: IndexedLog[], place: Location, hint: TimeHint): Promise<Moment | undefined> {
  const log = logs.find(({ file }) => file.path === place.file);
  const block = log?.blocks.findLast(({ firstLine }) => firstLine <= place.line) ?? log?.blocks[0];
  if (!log || !block) return undefined;
  let moment: Moment | undefined;
  await readBlocks(log, block, hint, ({ line, time }) => {
    if (!moment || line <= place.line) moment = { time, line: { file: place.file, line } };
  });
  return moment;
}

/** Undefined when no line has a time. */
export async function defaultMoment(context: AnalysisContext, logs: IndexedLog[]): Promise<Moment | undefined> {
  for (const evidence of context.analysis.verdict?.evidence ?? []) {
    const moment =
      (await momentOfLine(logs, evidence, context.bundle.time)) ?? (await momentOfEvent(context, evidence));
    if (moment) return { ...moment, origin: "the verdict's line" };
  }
  // A snapshot of a cluster may have events and no log.
  const gathered = context.bundle.roots.find(({ layout }) => layout === 'cluster')?.gatheredAt ?? -1;
  const end = logs.reduce((latest, { last }) => Math.max(latest, last?.time ?? -1), gathered);
  return end === -1 ? undefined : { time: end, origin: 'the end of the logs' };
}

function timeInText(text: string, near: number): number | undefined {
  const hint = { near, zoneMinutes: 0 };
  const withSeconds = text.replace(/(^|[ T])(\d\d?:\d\d)(?=$|Z|[+-]\d)/, '$1$2:00').replace(/^\d:/, '0$&');
  if (/^\d\d:\d\d:\d\d(?:\.\d+)?Z?$/.test(withSeconds)) {
    const sinceMidnight = parseTimestamp(`1970-01-01T${withSeconds}`, hint);
    return sinceMidnight === undefined ? undefined : sinceMidnight + Math.round((near - sinceMidnight) / day) * day;
  }
  // What is left is a whole log line, or the time that starts a journal's or klog's.
  const asLines = [text, `${withSeconds} host unit: -`, `${text} 1 a.go:1] -`];
  return parseTimestamp(withSeconds, hint) ?? asLines.map((line) => parseLine(line, hint).time).find(Boolean);
}

function lineInText(text: string, context: AnalysisContext): Location | undefined {
  const [, name, line] = /^(.+):(\d+)$/.exec(text.replaceAll('\\', '/')) ?? [];
  if (name === undefined) return undefined;
  const paths = context.bundle.files.map(({ path }) => path);
  // The user may give less of the path than the bundle has, or more.
  const matches = paths.includes(name)
    ? [name]
    : paths.filter((path) => path.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  if (matches.length > 1) {
    throw new InputError(printable(`Several files are called ${name}: ${matches.slice(0, 5).join(', ')}.`));
  }
  return matches[0] === undefined ? undefined : { file: matches[0], line: Number(line) };
}

async function momentOfPlace(context: AnalysisContext, logs: IndexedLog[], place: Location): Promise<Moment> {
  const { files, time: hint } = context.bundle;
  const moment = await momentOfLine(logs, place, hint);
  if (moment) return moment;
  // One unit of a journal export, or a record with times in it, is not among the logs that are merged.
  const file = files.find(({ path }) => path === place.file);
  const [text = ''] = file?.onDisk === undefined ? [] : await readLines(file, place.line, 1);
  const time = parseLine(text, hint).time ?? parseTimestamp(/\d{4}-\d\d-\d\dT.*/.exec(text)?.[0] ?? '', hint);
  const event = await momentOfEvent(context, { ...place, text });
  if (event ?? time !== undefined) return event ?? { time: time! };
  throw new InputError(printable(`Line ${place.line} of ${place.file} has no time, so it has no place on a timeline.`));
}

/** Throws InputError when the moment cannot be found. */
export async function findMoment(
  context: AnalysisContext,
  logs: IndexedLog[],
  around: Location | string | undefined,
): Promise<Moment> {
  const usual = await defaultMoment(context, logs);
  if (!usual) throw new InputError('No line of these logs has a time, so there is no timeline.');
  if (around === undefined) return usual;
  if (typeof around !== 'string') return momentOfPlace(context, logs, around);

  const place = lineInText(around.trim(), context);
  if (place) return momentOfPlace(context, logs, place);
  const time = timeInText(around.trim(), usual.time);
  if (time !== undefined) return { time };
  throw new InputError(
    printable(`"${around}" is neither a time nor a line of these logs. `) +
      'Give 10:15:02 (UTC), 2026-03-03T10:15:02Z or file:line.',
  );
}

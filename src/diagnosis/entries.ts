/** Lines of a bundle with their times, and the order of events between them. */
import type { Bundle, BundleFile, Quote } from '../bundle';
import { parseLine, type LogLine } from '../logs';
import type { Hit } from '../rules';
import type { Evidence } from './analysis';

export interface LogEntry extends Hit, Pick<Quote, 'unfolded'> {
  file: Pick<BundleFile, 'path' | 'kind' | 'host' | 'unit' | 'container'>;
  parts: LogLine;
  time?: number;
  /** What was added to the time as written, because the host's clock was stepped later. */
  shift?: number;
}

/** A scan keeps its hits from one update to the next, and parsing them all again would be much of each. */
const parsed = new WeakMap<Hit, { hint: number; parts: LogLine }>();

export function entryOf({ time }: Bundle, file: LogEntry['file'], hit: Hit): LogEntry {
  // `near` moves with each new line, and only gives the year.
  const hint = Math.floor(time.near / 86_400_000) * 10_000 + (time.zoneMinutes ?? 0);
  let known = parsed.get(hit);
  if (known?.hint !== hint) parsed.set(hit, (known = { hint, parts: parseLine(hit.unwrapped ?? hit.text, time) }));
  return Object.assign({ file, parts: known.parts, time: known.parts.time }, hit);
}

/** A check may point at a folder, such as that of a host that gave nothing. */
export function entryOfQuote(bundle: Bundle, { file: path, ...hit }: Quote, time?: number): LogEntry {
  const host = bundle.hosts.find(({ id }) => id === path)?.id;
  const entry = entryOf(bundle, bundle.files.find((file) => file.path === path) ?? { path, kind: 'other', host }, hit);
  return { ...entry, time: time ?? entry.time };
}

/** Whether `a` comes after `b`; undefined when they are in different files and one has no time. */
export function isAfter(a: LogEntry, b: LogEntry): boolean | undefined {
  if (a.file.path === b.file.path) return a.line > b.line;
  return a.time === undefined || b.time === undefined ? undefined : a.time > b.time;
}

/** The whole message, for reading names from. */
export function messageOf(entry: LogEntry): string {
  return entry.unwrapped ?? entry.text;
}

export function markedText({ text, range, textStart = 0 }: LogEntry): string {
  return range ? text.slice(range.start - textStart, range.end - textStart) : '';
}

/** Whether the installer wrote the line. A paste can hold its output beside that of the hosts. */
export function isInstallers({ file, parts }: LogEntry, hasSteps: boolean): boolean {
  if (file.kind !== 'log' || file.host !== undefined) return file.kind === 'installer-log';
  const [format] = parts.formats;
  return format === undefined ? hasSteps : format === 'console' || format === 'logrus';
}

export function isoTime(time: number | undefined): string | undefined {
  return time === undefined || !(Math.abs(time) < 8e15) ? undefined : new Date(time).toISOString();
}

export function hostName(bundle: Bundle, { file }: Pick<LogEntry, 'file'>): string | undefined {
  return file.host === undefined ? undefined : bundle.hosts.find(({ id }) => id === file.host)?.name;
}

/** It keeps the time as written, which is how the timeline finds its line. */
export function evidenceOf(bundle: Bundle, entry: LogEntry): Evidence {
  const { file, line, text, range, textStart, unfolded, time, shift = 0 } = entry;
  return {
    file: file.path,
    line,
    text,
    range,
    textStart,
    ...(unfolded && { unfolded }),
    time: isoTime(time && time - shift),
    host: hostName(bundle, entry),
  };
}

export function placeOf({ file, line }: LogEntry): string {
  return `${file.path}:${line}`;
}

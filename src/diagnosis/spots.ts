/** Lines of a bundle with their times, and the order of events between them. */
import type { Bundle, BundleFile, Quote } from '../bundle';
import { parseLine, type LogLine } from '../logs';
import type { Hit } from '../rules';
import type { Evidence } from './analysis';

export interface Spot extends Hit {
  file: Pick<BundleFile, 'path' | 'kind' | 'host' | 'unit' | 'container'>;
  parts: LogLine;
  time?: number;
}

export function spotOf(bundle: Bundle, file: Spot['file'], hit: Hit): Spot {
  const parts = parseLine(hit.text, bundle.time);
  return { ...hit, file, parts, time: parts.time };
}

/** A check may point at a folder, such as that of a host that gave nothing. */
export function spotOfQuote(bundle: Bundle, { file: path, ...hit }: Quote, time?: number): Spot {
  const host = bundle.hosts.find(({ id }) => id === path)?.id;
  const spot = spotOf(bundle, bundle.files.find((file) => file.path === path) ?? { path, kind: 'other', host }, hit);
  return { ...spot, time: time ?? spot.time };
}

/** Whether `a` comes after `b`; undefined when they are in different files and one has no time. */
export function isAfter(a: Spot, b: Spot): boolean | undefined {
  if (a.file.path === b.file.path) return a.line > b.line;
  return a.time === undefined || b.time === undefined ? undefined : a.time > b.time;
}

/** The whole message, for reading names from. */
export function messageOf(spot: Spot): string {
  return spot.unwrapped ?? spot.text;
}

export function markedText({ text, range, textStart = 0 }: Spot): string {
  return range ? text.slice(range.start - textStart, range.end - textStart) : '';
}

/** Whether the installer wrote the line. A paste can hold its output beside that of the hosts. */
export function isInstallers({ file, parts }: Spot, hasSteps: boolean): boolean {
  if (file.kind !== 'log' || file.host !== undefined) return file.kind === 'installer-log';
  const [format] = parts.formats;
  return format === undefined ? hasSteps : format === 'console' || format === 'logrus';
}

export function isoTime(time: number | undefined): string | undefined {
  return time === undefined || !(Math.abs(time) < 8e15) ? undefined : new Date(time).toISOString();
}

export function hostName(bundle: Bundle, { file }: Pick<Spot, 'file'>): string | undefined {
  return file.host === undefined ? undefined : bundle.hosts.find(({ id }) => id === file.host)?.name;
}

export function evidenceOf(bundle: Bundle, spot: Spot): Evidence {
  const { file, line, text, range, textStart, time } = spot;
  return { file: file.path, line, text, range, textStart, time: isoTime(time), host: hostName(bundle, spot) };
}

/** Rounded, in words: "40 seconds", "3 minutes", "2 hours". */
export function duration(milliseconds: number): string {
  const units = [
    ['day', 86_400_000],
    ['hour', 3_600_000],
    ['minute', 60_000],
  ] as const;
  const [unit, size] = units.find(([, length]) => milliseconds >= 2 * length) ?? ['second', 1000];
  const count = Math.round(milliseconds / size);
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}

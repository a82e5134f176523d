import type { TimeHint } from './line';

/** The middle of a leap year, so that every day of a log without years exists and falls into one year. */
export const defaultHint: TimeHint = { near: Date.UTC(2000, 6, 2), zoneMinutes: 0 };

const minute = 60_000;
const day = 86_400_000;

/** `hh:mm:ss` with an optional fraction, for use in a format's pattern. */
export const clockPattern = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;

/** A date with its year, a time and perhaps a zone: what `parseTimestamp` reads. */
export const timestampPattern = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${clockPattern}(?:Z| ?[+-]\d\d:?\d\d(?: UTC)?| UTC)?`;

const timestamp = new RegExp(
  String.raw`^(\d{4})[-/](\d\d)[-/](\d\d)[T ](${clockPattern}) ?(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d)?)?`,
);

/** Milliseconds since midnight, or NaN when there is no such time of day. */
function timeOfDay(clock: string): number {
  const hours = Number(clock.slice(0, 2));
  const minutes = Number(clock.slice(3, 5));
  const seconds = Number(clock.slice(6, 8));
  if (hours > 23 || minutes > 59 || seconds > 60) return NaN;
  return ((hours * 60 + minutes) * 60 + seconds) * 1000 + Number(clock.slice(9, 12).padEnd(3, '0'));
}

/** Epoch milliseconds, or NaN when there is no such day. */
function midnight(year: number, month: number, date: number): number {
  if (year < 1970 || month < 0 || month > 11 || date < 1) return NaN;
  const time = Date.UTC(year, month, date);
  return date <= 28 || time < Date.UTC(year, month + 1, 1) ? time : NaN;
}

/**
 * Epoch milliseconds of the RFC 3339 or similar time that starts the text. A time with no zone, or with an
 * abbreviation (they are ambiguous), is in the hint's zone.
 */
export function parseTimestamp(text: string, hint: TimeHint = defaultHint): number | undefined {
  const match = timestamp.exec(text);
  if (!match) return undefined;
  const [, year, month, date, clock = '', utc, zoneHours, zoneMinutes = '0'] = match;
  let zone = utc ? 0 : hint.zoneMinutes;
  if (zoneHours) zone = Number(zoneHours) * 60 + Number(zoneMinutes) * (zoneHours.startsWith('-') ? -1 : 1);
  const time = midnight(Number(year), Number(month) - 1, Number(date)) + timeOfDay(clock) - zone * minute;
  return Number.isNaN(time) ? undefined : time;
}

/** Of the moments that a time without a year may mean, the nearest to the hint. Months count from 0. */
export function nearestTime(months: number[], date: number, clock: string, hint: TimeHint): number | undefined {
  const nearYear = new Date(hint.near).getUTCFullYear();
  const sinceMidnight = timeOfDay(clock) - hint.zoneMinutes * minute;
  let nearest: number | undefined;
  let distance = Infinity;
  for (const month of months) {
    for (const year of [nearYear, nearYear - 1, nearYear + 1]) {
      const time = midnight(year, month, date) + sinceMidnight;
      if (Math.abs(time - hint.near) < distance) {
        nearest = time;
        distance = Math.abs(time - hint.near);
      }
      if (distance < 180 * day) break;
    }
  }
  return nearest;
}

/** Epoch milliseconds of a count of seconds, milliseconds, microseconds or nanoseconds, told apart by size. */
export function epochTime(count: number): number | undefined {
  if (!(count > 0 && count < 1e20)) return undefined;
  if (count < 1e11) return Math.round(count * 1000);
  return Math.floor(count / (count < 1e14 ? 1 : count < 1e17 ? 1e3 : 1e6));
}

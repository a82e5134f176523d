import { parseLine, type TimeHint } from '../logs';

const colon = 58;
const openingBrace = 123;
const zapKey = [...Buffer.from('"ts":"')];

/** How far into a line its time may stand, behind a CI job's prefix or grep's. */
const clockReach = 320;
/** The bytes before `hh:mm` that hold the date in every format: `2026-03-03T`. */
const dateBytes = 11;
const minuteBytes = 'hh:mm'.length;

function isDigit(byte: number | undefined): boolean {
  return byte !== undefined && byte >= 48 && byte <= 57;
}

/** Where the first `hh:mm:ss` starts, or -1. */
function findClock(chunk: Buffer, start: number, end: number): number {
  const last = Math.min(end, start + clockReach) - 6;
  for (let at = start + 2; at <= last; at++) {
    if (chunk[at] === colon && chunk[at + 3] === colon && isDigit(chunk[at - 1]) && isDigit(chunk[at + 5])) {
      return at - 2;
    }
  }
  return -1;
}

function followsZapKey(chunk: Buffer, date: number): boolean {
  return zapKey.every((byte, at) => chunk[date - zapKey.length + at] === byte);
}

/**
 * Makes a reader of the times, in whole epoch seconds, of one file's lines in turn. It decodes a line only when the
 * bytes of its date and minute differ from those of the line before, so that most lines cost a comparison of a few
 * bytes.
 */
export function lineClock(hint: TimeHint): (chunk: Buffer, start: number, end: number) => number | undefined {
  const known = Buffer.alloc(dateBytes + minuteBytes);
  let knownLength = 0;
  let knownMinute = 0;

  function decode(chunk: Buffer, start: number, end: number): number | undefined {
    const { time } = parseLine(chunk.toString('utf8', start, end), hint);
    return time === undefined ? undefined : Math.floor(time / 1000);
  }

  return (chunk, start, end) => {
    const clock = findClock(chunk, start, end);
    // JSON may give its time as a number, or after other times.
    if (chunk[start] === openingBrace && !followsZapKey(chunk, clock - dateBytes)) return decode(chunk, start, end);
    if (clock === -1) return undefined;

    // klog's level letter comes before its date, and changes from line to line.
    const from = clock - start === 'E0303 '.length ? start + 1 : Math.max(start, clock - dateBytes);
    const length = clock + minuteBytes - from;
    const seconds = ((chunk[clock + 6] ?? 0) - 48) * 10 + (chunk[clock + 7] ?? 0) - 48;
    let same = length === knownLength && seconds >= 0 && seconds < 60;
    for (let at = 0; same && at < length; at++) same = chunk[from + at] === known[at];
    if (same) return knownMinute + seconds;

    const time = decode(chunk, start, end);
    // When the seconds differ, that clock was not the line's own.
    if (time !== undefined && time % 60 === seconds) {
      knownLength = chunk.copy(known, 0, from, from + length);
      knownMinute = time - seconds;
    }
    return time;
  };
}

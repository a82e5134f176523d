import { parseLine, type TimeHint } from '../logs';

const colon = 58;
const openingBrace = 123;
const zapKey = [...Buffer.from('"ts":"')];

/** How far into a line its time may stand, behind a CI job's prefix or grep's. */
const clockReach = 320;
/** The bytes before `hh:mm` that hold the date in every format: `2026-03-03T`. */
const dateBytes = 11;
const minuteBytes = 'hh:mm'.length;

function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

/** Where the first `hh:mm:ss` starts, or -1. */
function findClock(bytes: Buffer, start: number, end: number): number {
  const last = Math.min(end, start + clockReach) - 6;
  for (let at = start + 2; at <= last; at++) {
    if (bytes[at] === colon && bytes[at + 3] === colon && isDigit(bytes[at - 1]!) && isDigit(bytes[at + 5]!)) {
      return at - 2;
    }
  }
  return -1;
}

function followsZapKey(bytes: Buffer, date: number): boolean {
  return zapKey.every((byte, at) => bytes[date - zapKey.length + at] === byte);
}

/**
 * Reads the times, in whole epoch seconds, of one file's lines in turn. It decodes a line only when the bytes of its date
 * and minute differ from those of the line before, so that most lines cost a comparison of a few bytes.
 */
export class LineClock {
  /** Any line that has these of the last line's first bytes has its second too. `to` is 0 when that cannot be said. */
  readonly stamp = { from: 0, to: 0 };
  private readonly known = new Uint8Array(dateBytes + minuteBytes);
  private knownLength = 0;
  private knownMinute = 0;

  constructor(private readonly hint: TimeHint) {}

  secondOf(bytes: Buffer, start: number, end: number): number | undefined {
    this.stamp.to = 0;
    const clock = findClock(bytes, start, end);
    // JSON may give its time as a number, or after other times.
    if (bytes[start] === openingBrace && !followsZapKey(bytes, clock - dateBytes))
      return this.decode(bytes, start, end);
    if (clock === -1) return undefined;

    // klog's level letter comes before its date, and changes from line to line.
    const isKlog = clock - start === 'E0303 '.length;
    const from = isKlog ? start + 1 : Math.max(start, clock - dateBytes);
    const length = clock + minuteBytes - from;
    const seconds = (bytes[clock + 6]! - 48) * 10 + bytes[clock + 7]! - 48;
    const { known } = this;
    let same = length === this.knownLength && seconds >= 0 && seconds < 60;
    for (let at = 0; same && at < length; at++) same = bytes[from + at] === known[at];

    const time = same ? this.knownMinute + seconds : this.decode(bytes, start, end);
    // When the seconds differ, that clock was not the line's own.
    if (time === undefined || (!same && time % 60 !== seconds)) return time;
    if (!same) this.knownLength = bytes.copy(known, 0, from, from + length);
    this.knownMinute = time - seconds;
    this.stamp.from = Number(isKlog);
    this.stamp.to = clock + 'hh:mm:ss'.length - start;
    return time;
  }

  private decode(bytes: Buffer, start: number, end: number): number | undefined {
    const { time } = parseLine(bytes.toString('utf8', start, end), this.hint);
    return time === undefined ? undefined : Math.floor(time / 1000);
  }
}

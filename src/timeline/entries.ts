import { posix } from 'node:path';
import type { Location } from '../bundle';
import { parseLine, type LogLine, type TimeHint } from '../logs';
import { isCalm } from './calm-lines';
import { LineClock } from './line-clock';
import { visitChunks } from './raw-lines';
import type { Block, IndexedLog } from './time-index';

/** A line with a time, and the lines without one that follow it. */
export interface Entry {
  log: IndexedLog;
  line: number;
  /** The last line that belongs to it, kept in `more` or not. */
  lastLine: number;
  text: string;
  parts: LogLine;
  /** Epoch milliseconds, as exact as the line allows. */
  time: number;
  more: { line: number; text: string }[];
  /** How many entries it stands for, and the time of the last. */
  count: number;
  until: number;
}

/** Epoch milliseconds, both included. */
export interface Window {
  start: number;
  end: number;
}

/** A program that stops writing times would otherwise be one endless entry. */
const maxFurtherLines = 100;

const journalRemark = /^-- (?:Boot |Reboot |No entries |Logs begin |Journal begins )/;
const innerClock = /\d\d:\d\d:(\d\d)\.(\d{3})/;

/** The journal's short forms give whole seconds. The program's own time, where it has one, orders lines within them. */
function exactTime(text: string, time: number, previous: number): number {
  if (time % 1000 !== 0) return time;
  const inner = innerClock.exec(text.slice(0, 200));
  const exact = inner && Number(inner[1]) === (time / 1000) % 60 ? time + Number(inner[2]) : time;
  return previous > exact && previous - time < 1000 ? previous : exact;
}

/** What a reader has no use for, and is therefore not decoded. Some of it may be given all the same. */
export interface Wanted {
  window?: Window;
  /** Entries then lack some of their further lines. */
  onlyErrors?: boolean;
}

/** Gives the entries of adjacent blocks, in the order of the file. */
export async function readBlocks(
  log: IndexedLog,
  span: Pick<Block, 'from' | 'to' | 'firstLine'> & Wanted,
  hint: TimeHint,
  take: (entry: Entry) => void,
  signal?: AbortSignal,
): Promise<void> {
  let line = span.firstLine - 1;
  let entry: Entry | undefined;
  const { window, onlyErrors } = span;
  const clock = new LineClock(hint);
  const isOutside = (second: number | undefined, { start, end }: Window): boolean =>
    second !== undefined && (second * 1000 + 999 < start || second * 1000 > end);

  function read(text: string): void {
    const parts = parseLine(text, hint);
    if (parts.time !== undefined) {
      // klog's fields are in its message too, and tens of thousands of entries are held at once.
      if (parts.formats.includes('klog')) parts.fields = undefined;
      const time = exactTime(text, parts.time, entry?.time ?? 0);
      if (entry) take(entry);
      entry = { log, line, lastLine: line, text, parts, time, more: [], count: 1, until: time };
    } else if (entry && text !== '' && !journalRemark.test(text)) {
      entry.lastLine = line;
      if (entry.more.length < maxFurtherLines) entry.more.push({ line, text });
    }
  }

  function readChunk(lines: Buffer): void {
    // A string is searched faster than bytes are.
    const latin = lines.toString('latin1');
    for (let start = 0, end; start < latin.length; start = end + 1) {
      end = (latin.indexOf('\n', start) + 1 || latin.length + 1) - 1;
      line++;
      if (
        (onlyErrors && isCalm(latin, start, end)) ||
        (window && isOutside(clock.secondOf(lines, start, end), window))
      ) {
        if (entry) take(entry);
        entry = undefined;
      } else {
        read(lines.toString('utf8', start, end).trimEnd());
      }
    }
  }

  await visitChunks(log.onDisk, span, readChunk, signal);
  if (entry) take(entry);
}

const maxSpanBytes = 2 << 20;

/** Gives a log's entries within the window, in the order of the file. `take` may narrow the window. */
export async function readWindow(
  log: IndexedLog,
  { window, onlyErrors }: Wanted & { window: Window },
  hint: TimeHint,
  take: (entry: Entry) => void,
  signal?: AbortSignal,
): Promise<void> {
  const takeWithin = (entry: Entry): void => {
    if (entry.time >= window.start && entry.time <= window.end) take(entry);
  };
  let span: (Block & Wanted) | undefined;
  for (const block of log.blocks) {
    if (block.latest < window.start || block.earliest > window.end) continue;
    if (span?.to === block.from && block.to - span.from <= maxSpanBytes) {
      span.to = block.to;
    } else {
      if (span) await readBlocks(log, span, hint, takeWithin, signal);
      span = { ...block, window, onlyErrors };
    }
  }
  if (span) await readBlocks(log, span, hint, takeWithin, signal);
}

export function locationOf(entry: Entry): Location {
  return { file: entry.log.file.path, line: entry.line };
}

export function hostOf({ log, parts }: Entry): string {
  return log.host ?? parts.host ?? posix.basename(log.file.path);
}

/** The unit or container that wrote the entry, or else the program. */
export function unitOf({ log, parts }: Entry): string {
  if (log.file.kind === 'installer-log') return 'openshift-install';
  const named = parts.formats[0] === 'journal-json' ? parts.fields?.unit : undefined;
  return log.file.unit ?? log.file.container ?? (named ?? parts.source ?? '-').replace(/\.service$/, '');
}

/** By time; within a moment, each file's lines stay together and in order. */
export function byTime(a: Entry, b: Entry): number {
  return a.time - b.time || (a.log === b.log ? a.line - b.line : a.log.file.path < b.log.file.path ? -1 : 1);
}

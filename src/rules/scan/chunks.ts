/** The scan of a file of any size: bytes are searched for literals, and only lines that hold one are decoded. */
import { pace, TextReader } from '../../bundle';
import type { Matcher } from '../matcher';
import { plainText } from '../plain-text';
import { chunkBytes, type Candidate } from '../sieve/sieve';
import type { ScanRequest, Section } from './results';
import { secondOfDay } from './streak';
import { noCounts, Tallier, type Counts, type Entry } from './tallier';

/** A line longer than a chunk is matched in pieces that overlap by this much. */
const overlap = 2048;
const newline = 10;
const maxKnownLines = 16_384;
/** What is scanned between two pauses, unless a line is longer. */
const stepBytes = 64 * 1024;

/** The start of a line, and what was counted before it in its part. */
export interface Place {
  offset: number;
  line: number;
  counts: Counts;
}

/** The lines of a file that start at or after `start` and before `end`. */
export interface Part {
  request: ScanRequest;
  start: number;
  end: number;
  /** Where an earlier scan of this part stopped. It is used up. */
  from?: Place;
  /** The file may grow. */
  keepsPlace?: boolean;
}

/**
 * Line numbers count from the part's first line. Lets other work run between chunks. A part that `keepsPlace` and
 * reaches the end of its file gives the place after its last whole line.
 */
export async function scanPart(
  matcher: Matcher,
  part: Part,
  signal?: AbortSignal,
): Promise<{ sections: Section[]; place?: Place }> {
  const { request } = part;
  const { chunk } = matcher.sieve;
  const file = new TextReader(request.onDisk);
  try {
    const start = part.from?.offset ?? lineStart(file, chunk, part.start, request.size);
    const end = lineStart(file, chunk, part.end, request.size);
    const place = part.from ?? { offset: start, line: 1, counts: noCounts(start) };
    const scan = (from: Place, to: number): Promise<Section[]> => scanLines(matcher, request, file, from, to, signal);
    if (!part.keepsPlace || end < request.size) return { sections: await scan(place, end) };
    const whole = lastLineStart(file, start, end);
    const sections = await scan(place, whole);
    // A line that is still being written may match something else once it is whole, so it is counted on a copy.
    return { sections: whole < end ? await scan(structuredClone(place), end) : sections, place };
  } finally {
    file.close();
  }
}

/** Moves `place` on to `end`. */
async function scanLines(
  matcher: Matcher,
  request: ScanRequest,
  file: TextReader,
  place: Place,
  end: number,
  signal?: AbortSignal,
): Promise<Section[]> {
  const { chunk } = matcher.sieve;
  const tallier = new Tallier(matcher.model, request, place.counts, (seen) =>
    file.bytes(seen.offset, seen.offset + seen.length).toString(),
  );
  const entryFor = rememberingMatcher(matcher, request, tallier);
  let { offset, line } = place;
  let column = 0;
  const visit = (candidate: Candidate): void => {
    const entry = entryFor(candidate);
    if (entry.length === 0) return;
    const { start } = candidate;
    const textStart = start === 0 ? column : 0;
    const second = candidate.second >= 0 ? candidate.second : secondOfDay(chunk, start, candidate.end);
    tallier.add(
      entry,
      { line: line + candidate.line, offset: offset + start, length: candidate.end - start, textStart, second },
      candidate,
    );
  };

  let endsLine = true;
  while (offset < end) {
    let asked = stepBytes;
    let read = file.fill(chunk, offset, Math.min(asked, end - offset));
    if (read === asked && chunk.lastIndexOf(newline, read - 1) < 0)
      read = file.fill(chunk, offset, Math.min((asked = chunkBytes), end - offset));
    if (read === 0) break;
    const isLast = read < asked || offset + read === end;
    const length = isLast ? read : chunk.lastIndexOf(newline, read - 1) + 1 || read;
    const lines = matcher.sieve.scan(length, matcher.needsEveryLine, visit);
    endsLine = chunk[length - 1] === newline;
    let advance = endsLine || isLast ? length : length - overlap;
    // Columns count characters, so a piece starts at one.
    while (advance < length && (chunk[advance]! & 0xc0) === 0x80) advance++;
    column = endsLine ? 0 : column + chunk.toString('utf8', 0, advance).length;
    line += lines;
    offset += advance;
    await pace(signal);
  }
  Object.assign(place, { offset, line });
  return tallier.sections(endsLine ? line - 1 : line, offset);
}

interface KnownLine {
  high: number;
  entry: Entry;
  /** The scan that met it last, and the entry as that one counts it. */
  scan: object;
  counted: Entry;
}

/** A retry loop prints the same lines all through a file, so a thread keeps them for as long as its parts are alike. */
const lastKnown = new WeakMap<Matcher, { kind: string; known: Map<number, KnownLine> }>();

/** Works out once what the lines of one print match. */
function rememberingMatcher(
  matcher: Matcher,
  { labels, hasSpeakers }: ScanRequest,
  tallier: Tallier,
): (candidate: Candidate) => Entry {
  const kind = JSON.stringify([labels, hasSpeakers]);
  if (lastKnown.get(matcher)?.kind !== kind) lastKnown.set(matcher, { kind, known: new Map() });
  const { known } = lastKnown.get(matcher)!;
  const scan = {};
  return (candidate) => {
    const earlier = known.get(candidate.low);
    const isKnown = earlier?.high === candidate.high;
    if (isKnown && earlier.scan === scan) return earlier.counted;
    const entry = isKnown ? earlier.entry : entryOf(candidate);
    const counted = tallier.withinLimit(entry);
    if (!isKnown && known.size >= maxKnownLines) known.clear();
    known.set(candidate.low, { high: candidate.high, entry, scan, counted });
    return counted;
  };

  function entryOf(candidate: Candidate): Entry {
    const text = matcher.sieve.chunk.toString('utf8', candidate.start, candidate.end);
    const literals = candidate.literals();
    return tallier.entryFor(
      text,
      literals ? matcher.decide(plainText(text), labels, literals) : matcher.match(text, labels),
    );
  }
}

/** The first byte at or after `offset` that starts a line. */
function lineStart(file: TextReader, bytes: Buffer, offset: number, size: number): number {
  if (offset === 0) return 0;
  for (let position = offset - 1; offset < size && position < size;) {
    const read = file.fill(bytes, position);
    const found = bytes.subarray(0, read).indexOf(newline);
    if (found >= 0) return Math.min(size, position + found + 1);
    position = read === 0 ? size : position + read;
  }
  return size;
}

/** The byte after the last line feed between `start` and `end`, or `start` when there is none. */
function lastLineStart(file: TextReader, start: number, end: number): number {
  const bytes = Buffer.allocUnsafe(2048);
  for (let to = end; to > start; to -= bytes.length) {
    const from = Math.max(start, to - bytes.length);
    const found = bytes.subarray(0, file.fill(bytes, from, to - from)).lastIndexOf(newline);
    if (found >= 0) return from + found + 1;
  }
  return start;
}

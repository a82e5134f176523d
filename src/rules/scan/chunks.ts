/** The scan of a file of any size: bytes are searched for literals, and only lines that hold one are decoded. */
import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { haystack, type Haystack } from '../literals';
import type { Matcher } from '../matcher';
import { plainText } from '../plain-text';
import type { ScanRequest, Section } from './results';
import { Tallier } from './tallier';

const chunkBytes = 256 * 1024;
/** A line longer than a chunk is matched in pieces that overlap by this much. */
const overlap = 2048;
const newline = 10;

/** Bytes of colour codes, of no-break spaces and of narrow ones: any of them can split a literal. */
const disguises = [0x1b, 0xa0, 0xaf];

/** The lines of a file that start at or after `start` and before `end`. */
export interface Part {
  request: ScanRequest;
  start: number;
  end: number;
}

/** Line numbers count from the part's first line. Lets other work run between chunks. */
export async function scanPart(matcher: Matcher, part: Part, signal?: AbortSignal): Promise<Section[]> {
  const { request } = part;
  const file = openSync(request.path, 'r');
  try {
    const chunk = haystack(Math.min(chunkBytes, request.size + 1));
    const start = lineStart(file, chunk, part.start, request.size);
    const end = lineStart(file, chunk, part.end, request.size);
    const tallier = new Tallier(request, start);
    const place = { offset: start, line: 1, column: 0 };
    let endsLine = true;
    let pause = performance.now() + 8;
    while (place.offset < end) {
      const wanted = Math.min(chunkBytes, end - place.offset);
      const read = readSync(file, chunk.bytes, 0, wanted, place.offset);
      if (read === 0) break;
      const isLast = read < chunkBytes || place.offset + read === end;
      const length = isLast ? read : chunk.bytes.lastIndexOf(newline, read - 1) + 1 || read;
      scanChunk(matcher, chunk, length, place, request.labels, tallier);
      endsLine = chunk.bytes[length - 1] === newline;
      let advance = endsLine || isLast ? length : length - overlap;
      // Columns count characters, so a piece starts at one.
      while (advance < length && (chunk.bytes[advance]! & 0xc0) === 0x80) advance++;
      place.column = endsLine ? 0 : place.column + chunk.bytes.toString('utf8', 0, advance).length;
      place.offset += advance;
      if (performance.now() > pause) {
        await setImmediate();
        signal?.throwIfAborted();
        pause = performance.now() + 8;
      }
    }
    return tallier.finish(endsLine ? place.line - 1 : place.line, place.offset);
  } finally {
    closeSync(file);
  }
}

/** The first byte at or after `offset` that starts a line. */
function lineStart(file: number, { bytes }: Haystack, offset: number, size: number): number {
  if (offset === 0) return 0;
  for (let position = offset - 1; offset < size && position < size;) {
    const read = readSync(file, bytes, 0, bytes.length, position);
    const found = bytes.subarray(0, read).indexOf(newline);
    if (found >= 0) return Math.min(size, position + found + 1);
    position = read === 0 ? size : position + read;
  }
  return size;
}

/** Advances `place.line` past the chunk. */
function scanChunk(
  matcher: Matcher,
  chunk: Haystack,
  length: number,
  place: { offset: number; line: number; column: number },
  labels: string[],
  tallier: Tallier,
): void {
  const bytes = chunk.bytes.subarray(0, length);
  const found: number[] = [];
  matcher.literals.find(chunk, length, found);
  const nextDisguise = (from: number, byte: number): number => {
    const position = bytes.indexOf(byte, from);
    return position < 0 ? length : position;
  };
  let upcoming = disguises.map((byte) => nextDisguise(0, byte));
  let disguise = Math.min(...upcoming);

  let next = 0;
  for (let start = 0; start < length;) {
    const lineEnd = bytes.indexOf(newline, start);
    const end = lineEnd < 0 ? length : lineEnd;
    const disguised = disguise < end;
    if (disguised || (next < found.length && found[next]! < end) || matcher.needsEveryLine) {
      const literals: number[] = [];
      for (; next < found.length && found[next]! < end; next += 2) literals.push(found[next + 1]!);
      const text = bytes.toString('utf8', start, end);
      tallier.add(
        { line: place.line, offset: place.offset + start, text, textStart: start === 0 ? place.column : 0 },
        disguised ? matcher.match(text, labels) : matcher.decide(plainText(text), labels, literals),
      );
    }
    if (disguised) {
      upcoming = upcoming.map((position, index) => (position < end ? nextDisguise(end, disguises[index]!) : position));
      disguise = Math.min(...upcoming);
    }
    if (lineEnd >= 0) place.line++;
    start = end + 1;
  }
}

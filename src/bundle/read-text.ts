import { size } from '../words';
import { readBytes, textChunks, type DiskText } from './disk-text';
import { maxLineBytes, maxTextBytes } from './limits';
import { InputError, type BundleFile } from './model';
import { pace } from './turns';

export interface NumberedLine {
  /** From 1. */
  line: number;
  /** Without its line ending, and on line 1 without a byte order mark: as an editor shows it. */
  text: string;
}

const newline = 0x0a;

function diskTextOf(file: BundleFile): DiskText {
  if (file.onDisk === undefined) throw new InputError(`${file.path} is not read as text.`);
  return file.onDisk;
}

function withoutMark(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/** The whole text as it was found, without a byte order mark. Throws an `InputError` past `maxTextBytes`. */
export async function readText(file: BundleFile): Promise<string> {
  if (file.size > maxTextBytes) {
    throw new InputError(`${file.path} is larger than ${size(maxTextBytes)}, too large to read in one piece.`);
  }
  await pace();
  return withoutMark(readBytes(diskTextOf(file), 0, file.size).toString());
}

function decodeLine(bytes: Buffer, start: number, end: number, line: number): NumberedLine {
  const last = end > start && bytes[end - 1] === 0x0d ? end - 1 : end;
  const text = bytes.toString('utf8', start, Math.min(last, start + maxLineBytes));
  return { line, text: line === 1 ? withoutMark(text) : text };
}

/** Lines before `fromLine` are counted and not decoded. */
async function* linesFrom(file: BundleFile, fromLine: number, signal?: AbortSignal): AsyncGenerator<NumberedLine[]> {
  let line = 1;
  let begun: Buffer = Buffer.alloc(0);
  for await (const chunk of textChunks(diskTextOf(file))) {
    signal?.throwIfAborted();
    const batch: NumberedLine[] = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(newline, start)) !== -1; start = end + 1, line++) {
      if (line < fromLine) continue;
      if (start === 0 && begun.length > 0) {
        const joined = Buffer.concat([begun, chunk.subarray(0, end)]);
        batch.push(decodeLine(joined, 0, joined.length, line));
      } else {
        batch.push(decodeLine(chunk, start, end, line));
      }
    }
    if (start > 0) begun = chunk.subarray(start);
    else if (begun.length <= maxLineBytes) begun = Buffer.concat([begun, chunk]);
    if (batch.length > 0) yield batch;
  }
  if (begun.length > 0 && line >= fromLine) yield [decodeLine(begun, 0, begun.length, line)];
}

/** Every line, in batches, in constant memory. */
export function eachLine(file: BundleFile, signal?: AbortSignal): AsyncIterable<NumberedLine[]> {
  return linesFrom(file, 1, signal);
}

/** The start of a line. */
export interface LinePlace {
  offset: number;
  line: number;
}

/**
 * The lines from `place` on, in batches. It moves `place` past each batch of whole lines before giving it, so that a
 * file that grows can be read on from there. A last line without its line feed comes by itself, as not `whole`.
 */
export async function* linesAfter(
  file: BundleFile,
  place: LinePlace,
): AsyncGenerator<{ lines: NumberedLine[]; whole: boolean }> {
  let begun: Buffer = Buffer.alloc(0);
  let position = place.offset;
  for await (const chunk of textChunks(diskTextOf(file), place.offset, file.size)) {
    const lines: NumberedLine[] = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(newline, start)) !== -1; start = end + 1) {
      const bytes = start === 0 ? Buffer.concat([begun, chunk.subarray(0, end)]) : chunk.subarray(start, end);
      lines.push(decodeLine(bytes, 0, bytes.length, place.line++));
    }
    if (start > 0) [begun, place.offset] = [chunk.subarray(start), position + start];
    else if (begun.length <= maxLineBytes) begun = Buffer.concat([begun, chunk]);
    position += chunk.length;
    if (lines.length > 0) yield { lines, whole: true };
  }
  if (begun.length > 0) yield { lines: [decodeLine(begun, 0, begun.length, place.line)], whole: false };
}

/** Up to `count` lines from `fromLine`, which counts from 1. */
export async function readLines(file: BundleFile, fromLine: number, count: number): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of linesFrom(file, fromLine)) {
    for (const { text } of batch.slice(0, Math.max(count - lines.length, 0))) lines.push(text);
    if (lines.length >= count) break;
  }
  return lines;
}

/** About `bytes` of text from one end of the file. It may begin or end inside a line. */
export function readEnd(file: BundleFile, end: 'first' | 'last', bytes: number): string {
  const length = Math.min(bytes, file.size);
  const from = end === 'first' ? 0 : file.size - length;
  return withoutMark(readBytes(diskTextOf(file), from, from + length).toString());
}

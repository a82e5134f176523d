/** Reads chosen lines of a file with as much around them as a secret on them may span, and no more. */
import { pace, TextReader, type BundleFile, type DiskText, type Quote } from '../../bundle';
import { printable, type Stretch } from '../../logs';
import { messageAt, type Message } from './documents';

/** How far a block is followed in each direction, and how many other programs' lines may interrupt it. */
const reachBytes = 128 * 1024;
const mostStrangers = 50;

/** A passage is searched in one go, while the language server answers nothing else. */
const passageBytes = 96 * 1024;

const chunkBytes = 1 << 20;
const longestLine = 32 << 20;

/** A line with its byte offsets in the file. */
export interface PlacedLine extends Stretch {
  line: number;
}

/** Lines of one file in their order, and where in `text` the chosen ones stand. */
export interface Passage {
  text: string;
  chosen: PlacedLine[];
}

/** Whether a secret on the line may show as one only from the lines around it. */
export function needsNeighbours(line: string): boolean {
  return messageAt(printable(line), 0).isPartOfBlock;
}

/** Visits the file's bytes from `from` in chunks that overlap by `overlap`, until `visit` returns false. */
export async function eachChunk(
  onDisk: DiskText,
  { from = 0, overlap = 0, signal }: { from?: number; overlap?: number; signal?: AbortSignal },
  visit: (chunk: Buffer, offset: number) => boolean,
): Promise<void> {
  const reader = new TextReader(onDisk);
  try {
    for (let offset = from; ; offset += chunkBytes - overlap) {
      await pace(signal);
      const length = reader.fill(scratch, offset);
      if (!visit(scratch.subarray(0, length), offset) || length < chunkBytes) return;
    }
  } finally {
    reader.close();
  }
}

/** Shared, as nothing is awaited between a read and its visit. */
const scratch = Buffer.allocUnsafe(chunkBytes);

/** The start of a line in about each chunk that was counted, so that no file is counted twice. */
const landmarks = new WeakMap<BundleFile, { line: number; start: number }[]>();

/** Spares the counting of a file's lines, up to those whose starts are known. They are in rising order. */
export function addLandmarks(file: BundleFile, known: { line: number; start: number }[]): void {
  if (known.length > (landmarks.get(file)?.length ?? 0)) landmarks.set(file, [{ line: 1, start: 0 }, ...known]);
}

/** `lines` are in rising order. Those that the file lacks are left out. */
export async function placeLines(
  file: BundleFile,
  onDisk: DiskText,
  lines: number[],
  signal?: AbortSignal,
): Promise<PlacedLine[]> {
  const marks = landmarks.get(file) ?? [{ line: 1, start: 0 }];
  landmarks.set(file, marks);
  let { line, start } = marks.findLast((mark) => mark.line <= (lines[0] ?? 0)) ?? marks[0]!;
  const placed: PlacedLine[] = [];
  let size = start;
  await eachChunk(onDisk, { from: start, signal }, (chunk, offset) => {
    // A string's search is called faster than a buffer's.
    const bytes = chunk.toString('latin1');
    for (let at = -1; placed.length < lines.length && (at = bytes.indexOf('\n', at + 1)) >= 0; line++) {
      if (line === lines[placed.length]) placed.push({ line, start, end: offset + at });
      start = offset + at + 1;
    }
    if (line > marks.at(-1)!.line) marks.push({ line, start });
    size = offset + chunk.length;
    return placed.length < lines.length;
  });
  return line === lines[placed.length] ? [...placed, { line, start, end: size }] : placed;
}

/**
 * Where a quoted line stands in a file that is too large to count. Evidence is the first or the last of its kind, so
 * the search closes in from both ends. Another line with the same text will do: it is as secret as this one.
 */
export async function placeQuote(
  file: BundleFile,
  onDisk: DiskText,
  quote: Quote,
  signal?: AbortSignal,
): Promise<PlacedLine | undefined> {
  const wanted = Buffer.from(quote.text);
  if (wanted.length === 0 || wanted.length > reachBytes) return undefined;
  const step = chunkBytes - 3 * reachBytes;
  const count = Math.ceil(file.size / step);
  let placed: PlacedLine | undefined;
  for (let tried = 0; tried < count && !placed; tried++) {
    const own = step * (tried % 2 === 0 ? tried / 2 : count - (tried + 1) / 2);
    await eachChunk(onDisk, { from: Math.max(0, own - reachBytes), signal }, (chunk, offset) => {
      const at = chunk.indexOf(wanted, own - offset);
      if (at < 0 || offset + at >= own + step) return false;
      const [start, end] = [chunk.lastIndexOf(10, at) + 1, chunk.indexOf(10, at)];
      if ((start > 0 || offset === 0) && end >= 0)
        placed = { line: quote.line, start: offset + start, end: offset + end };
      return false;
    });
  }
  return placed;
}

/** `placed` is in rising order. A line that is too long to check is left out. `mostLines` is in each direction. */
export function* passagesOf(onDisk: DiskText, placed: PlacedLine[], mostLines = Infinity): Generator<Passage> {
  const reader = new TextReader(onDisk);
  const read = (start: number, end: number): string => reader.bytes(start, end).toString();
  try {
    const left = placed.filter(({ start, end }) => end - start <= longestLine);
    for (let from = 0, to = 1; from < left.length; from = to++) {
      const first = left[from]!;
      while (to < left.length && left[to]!.end - first.start < passageBytes) to++;
      const before = read(Math.max(0, first.start - reachBytes), first.start)
        .split('\n')
        .slice(0, -1);
      const lines = before.concat(read(first.start, left[to - 1]!.end + reachBytes).split('\n'));
      yield passage(lines, first.line - before.length, left.slice(from, to), mostLines);
    }
  } finally {
    reader.close();
  }
}

/** A terminal breaks a line at its edge, and leaves the rest without a prefix. */
function mayBeWrapped(lines: string[], index: number): boolean {
  return [index, index + 1].some((rest) => {
    const [first = '', second = ''] = [lines[rest - 1], lines[rest]];
    return (
      first.length >= 60 && first.length <= 300 && second.length <= first.length && messageAt(second, 0).start === 0
    );
  });
}

function passage(lines: string[], firstLine: number, placed: PlacedLine[], mostLines: number): Passage {
  const kept = new Uint8Array(lines.length);
  const wanted = new Set(placed.map(({ line }) => line - firstLine));
  const messages: Message[] = [];
  const message = (index: number): Message => (messages[index] ??= messageAt(printable(lines[index]!), 0));
  const followed = new Uint8Array(lines.length);
  for (const index of wanted) {
    if (index >= lines.length) break;
    kept[index] = 1;
    const { writer, isPartOfBlock } = message(index);
    if (followed[index] || !(isPartOfBlock || mayBeWrapped(lines, index))) continue;
    // Without a writer's name, nothing tells another program's lines from the end of a key.
    const patience = /[\w+/]{40}\W*$/.test(lines[index]!.slice(-48)) ? 6 : 2;
    for (const step of [-1, 1]) {
      let [strangers, sentences] = [0, 0];
      for (let at = index + step; at >= 0 && at < lines.length && !followed[at]; at += step) {
        if (strangers > mostStrangers || sentences >= patience || Math.abs(at - index) > mostLines) break;
        // The lines under an entry have no prefix.
        if (writer && message(at).writer && message(at).writer !== writer) {
          strangers++;
          continue;
        }
        kept[at] = 1;
        if (!message(at).isPartOfBlock) sentences++;
        else [strangers, sentences, followed[at]] = [0, 0, Number(mostLines === Infinity)];
      }
    }
  }
  const result: Passage = { text: '', chosen: [] };
  for (const [index, line] of lines.entries()) {
    if (!kept[index]) continue;
    const start = result.text.length;
    if (wanted.has(index)) result.chosen.push({ line: index + firstLine, start, end: start + line.length });
    result.text += `${line}\n`;
  }
  return result;
}

import { maxLineBytes, pace, TextReader, type DiskText } from '../bundle';

/** Small enough to stay in the processor's cache, and for its string to be collected young. */
const chunkBytes = 64 * 1024;

/** Some lines of a file. `latin` has a character for each byte, and is searched faster than the bytes are. */
export interface Chunk {
  bytes: Buffer;
  latin: string;
}

/** Gets a line as `start` to `end` of the chunk, without its newline. `offset` is where it starts in the file. */
export type LineVisitor = (chunk: Chunk, start: number, end: number, offset: number) => void;

/** Gives the end of the last whole line. */
function visitChunk(chunk: Chunk, from: number, position: number, visit: LineVisitor): number {
  let start = from;
  for (let end; (end = chunk.latin.indexOf('\n', start)) !== -1; start = end + 1)
    visit(chunk, start, end, position + start);
  return start;
}

/**
 * Visits the lines between two byte offsets without decoding them. A line longer than `maxLineBytes` is cut. The chunk is
 * reused, so a visitor keeps no part of it. `onChunk` sees each chunk before its lines are visited.
 */
export async function visitLines(
  text: DiskText,
  span: { from: number; to: number },
  visit: LineVisitor,
  signal?: AbortSignal,
  onChunk?: (chunk: Chunk) => void,
): Promise<void> {
  const file = new TextReader(text);
  try {
    let buffer = Buffer.allocUnsafe(Math.min(chunkBytes, span.to - span.from));
    let inCutLine = false;
    for (let position = span.from; position < span.to;) {
      await pace(signal);
      const length = file.fill(buffer, position, Math.min(buffer.length, span.to - position));
      if (length === 0) return;
      const chunk = { bytes: buffer, latin: buffer.toString('latin1', 0, length) };
      const firstEnd = chunk.latin.indexOf('\n');
      if (firstEnd === -1 && length === chunkBytes && buffer.length < maxLineBytes) {
        buffer = Buffer.allocUnsafe(maxLineBytes);
        continue;
      }
      onChunk?.(chunk);
      // What is left is read again with the next chunk, unless it is all there is.
      if (firstEnd === -1 && !inCutLine) visit(chunk, 0, length, position);
      position += firstEnd === -1 ? length : visitChunk(chunk, inCutLine ? firstEnd + 1 : 0, position, visit);
      inCutLine = firstEnd === -1;
    }
  } finally {
    file.close();
  }
}

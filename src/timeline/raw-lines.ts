import { TextReader, type DiskText } from '../bundle';
import { isTurnOver, nextTurn } from './turns';

const chunkBytes = 1 << 20;
const newline = 10;

/** Gets a line as `chunk[start..end)`, without its newline. `offset` is where it starts in the file. */
export type LineVisitor = (chunk: Buffer, start: number, end: number, offset: number) => void;

/**
 * Visits the lines between two byte offsets without decoding them. A line longer than a chunk is cut. The chunk is
 * reused, so a visitor keeps no part of it. `onChunk` sees each chunk before its lines are visited.
 */
export async function visitLines(
  text: DiskText,
  span: { from: number; to: number },
  visit: LineVisitor,
  signal?: AbortSignal,
  onChunk?: (chunk: Buffer) => void,
): Promise<void> {
  const file = new TextReader(text);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(chunkBytes, span.to - span.from));
    let position = span.from;
    let inCutLine = false;
    while (position < span.to) {
      await nextTurn(signal);
      const bytesRead = file.fill(buffer, position, Math.min(buffer.length, span.to - position));
      if (bytesRead === 0) return;
      const chunk = buffer.subarray(0, bytesRead);
      onChunk?.(chunk);
      let start = 0;
      for (let end = chunk.indexOf(newline); end !== -1; end = chunk.indexOf(newline, start)) {
        if (inCutLine) inCutLine = false;
        else visit(chunk, start, end, position + start);
        start = end + 1;
        if (isTurnOver()) await nextTurn(signal);
      }
      // What is left is read again with the next chunk, unless it is all there is.
      if (start === 0) {
        if (!inCutLine) visit(chunk, 0, bytesRead, position);
        inCutLine = true;
        start = bytesRead;
      }
      position += start;
    }
  } finally {
    file.close();
  }
}

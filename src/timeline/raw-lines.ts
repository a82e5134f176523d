import { maxLineBytes, pace, TextReader, type DiskText } from '../bundle';

/** Small enough to stay in the processor's cache. */
const chunkBytes = 64 * 1024;
const newline = 10;

/**
 * Visits the bytes between two offsets in chunks of whole lines. Only the last line, or one that is cut for being longer
 * than `maxLineBytes`, lacks its newline. The chunk is reused, so a visitor keeps no part of it.
 */
export async function visitChunks(
  text: DiskText,
  span: { from: number; to: number },
  visit: (lines: Buffer, offset: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const file = new TextReader(text);
  try {
    let buffer = Buffer.allocUnsafe(Math.min(chunkBytes, span.to - span.from));
    let inCutLine = false;
    for (let position = span.from; position < span.to;) {
      await pace(signal);
      const chunk = buffer.subarray(0, file.fill(buffer, position, Math.min(buffer.length, span.to - position)));
      if (chunk.length === 0) return;
      const whole = chunk.lastIndexOf(newline) + 1;
      if (whole === 0 && chunk.length === chunkBytes && buffer.length < maxLineBytes) {
        buffer = Buffer.allocUnsafe(maxLineBytes);
        continue;
      }
      // What is left is read again with the next chunk, unless it is all there is.
      const end = whole || chunk.length;
      const start = inCutLine ? chunk.indexOf(newline) + 1 || end : 0;
      if (start < end) visit(chunk.subarray(start, end), position + start);
      inCutLine = whole === 0;
      position += end;
    }
  } finally {
    file.close();
  }
}

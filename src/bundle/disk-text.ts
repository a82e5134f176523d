/** The one way to the bytes of a text on disk. Positions count from the text's own start, and no read passes its end. */
import { closeSync, openSync, readSync } from 'node:fs';
import { fileChunks, type Chunks } from './intake/chunks';

/** Plain UTF-8. The texts of one archive share a file, since a file for each would be most of the time to unpack it. */
export interface DiskText {
  path: string;
  /** Its bytes in that file, with `end` exclusive. A text without them has the whole file, and may grow. */
  start?: number;
  end?: number;
}

/** Reads are synchronous: most are small, and a trip through the thread pool costs more than they do. */
export class TextReader {
  private readonly descriptor: number;

  constructor(private readonly text: DiskText) {
    this.descriptor = openSync(text.path, 'r');
  }

  /** Fills the start of `buffer` with up to `most` bytes, and gives their count. */
  fill(buffer: Buffer, position: number, most = buffer.length): number {
    const { start = 0, end = Infinity } = this.text;
    const length = Math.min(most, end - start - position);
    return length > 0 ? readSync(this.descriptor, buffer, 0, length, start + position) : 0;
  }

  bytes(from: number, to: number): Buffer {
    const buffer = Buffer.allocUnsafe(to - from);
    return buffer.subarray(0, this.fill(buffer, from));
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

export function readBytes(text: DiskText, from: number, to: number): Buffer {
  const reader = new TextReader(text);
  try {
    return reader.bytes(from, to);
  } finally {
    reader.close();
  }
}

export function textChunks({ path, start = 0, end = Infinity }: DiskText, from = 0, to = Infinity): Chunks {
  return fileChunks(path, start + from, Math.min(end, start + to));
}

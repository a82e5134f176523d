/** Decodes the streams of one file, one after the other. */
import { closeSync, openSync, readSync } from 'node:fs';
import * as bzip2 from 'compress-utils/bz2/decompress';
import * as xz from 'compress-utils/xz/decompress';
import * as zstd from 'compress-utils/zstd/decompress';
import { corrupt, cutShort, Damage } from '../chunks';
import type { Order } from './threads';

/**
 * The library gives all that a piece of input unpacks to at once, or none of it when it fails. So pieces are small:
 * damage then takes little with it, and the most that one can unpack to still fits in memory.
 */
const formats = {
  xz: { library: xz, magic: '\xfd7zXZ\0', pieceBytes: 2048 },
  zstd: { library: zstd, magic: '\x28\xb5\x2f\xfd', pieceBytes: 2048 },
  bzip2: { library: bzip2, magic: 'BZh', pieceBytes: 64 },
};

/** A wrong checksum fails at the very end, where pieces are no longer than the checksum. */
const end = { bytes: 128, pieceBytes: 4 };

/** Between streams and after the last there may be padding, pzstd's note of a size, or a line that `ssh -t` added. */
const mostStrayBytes = 512;

function zerosAtStart(bytes: Buffer): number {
  const first = bytes.findIndex((byte) => byte !== 0);
  return first < 0 ? bytes.length : first;
}

class Input {
  position = 0;
  private readonly block = Buffer.allocUnsafe(256 * 1024);
  private blockStart = 0;
  private blockLength = 0;

  constructor(private readonly descriptor: number) {}

  /** Some of the bytes from `position` on: more than `least`, unless the file ends before. */
  ahead(least: number): Buffer {
    const { block, position } = this;
    if (position < this.blockStart || position + least >= this.blockStart + this.blockLength) {
      this.blockStart = position;
      this.blockLength = readSync(this.descriptor, block, 0, block.length, position);
    }
    return block.subarray(position - this.blockStart, this.blockLength);
  }

  /** Moves on to the next `magic`, or returns false at the end of the file. */
  seek(magic: string): boolean {
    for (let strays = 0, rest; (rest = this.ahead(magic.length)).length > 0; this.position++) {
      if (rest.toString('latin1', 0, magic.length) === magic) return true;
      if (rest[0] === 0) this.position += zerosAtStart(rest) - 1;
      else if (++strays > mostStrayBytes) throw new Damage(corrupt);
    }
    return false;
  }
}

async function* oneStream(input: Input, format: Order['format']): AsyncGenerator<Uint8Array> {
  const { library, pieceBytes } = formats[format];
  const stream = await library.createDecompressStream({ singleStream: true });
  try {
    while (!stream.eof) {
      const rest = input.ahead(pieceBytes + end.bytes);
      if (rest.length === 0) throw new Damage(cutShort);
      const piece = rest.subarray(0, Math.max(end.pieceBytes, Math.min(pieceBytes, rest.length - end.bytes)));
      input.position += piece.length;
      yield stream.write(piece);
    }
    input.position -= stream.unusedData.length;
  } catch (error) {
    if (!(error instanceof library.CompressError)) throw error;
    throw new Damage(/memory/i.test(error.message) ? 'It needs too much memory to decode. Unpack it first.' : corrupt);
  } finally {
    stream.destroy();
  }
}

export async function* decodeStreams({ format, file }: Order): AsyncGenerator<Uint8Array> {
  const descriptor = openSync(file, 'r');
  try {
    const input = new Input(descriptor);
    while (input.seek(formats[format].magic)) yield* oneStream(input, format);
  } finally {
    closeSync(descriptor);
  }
}

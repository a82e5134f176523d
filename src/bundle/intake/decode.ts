/** Streams of bytes that stand for one other stream of bytes. */
import type { Transform } from 'node:stream';
import { corrupt, cutShort, Damage, type Chunks } from './chunks';

/** Large enough that the hand-over from zlib's thread is a small part of the work. */
export const inflatedChunkBytes = 512 * 1024;

const checksumBytes = 8;

/**
 * Drives a zlib stream by hand, since a pipeline drops the output that is waiting when an error
 * comes, and that is the end of a truncated log.
 */
export async function* inflate(source: Chunks, zlib: Transform): Chunks {
  let busy = false;
  let failure: NodeJS.ErrnoException | undefined;
  let wake = (): void => {};
  const finish = (): void => {
    busy = false;
    wake();
  };
  zlib.on('readable', () => wake()).on('end', finish);
  zlib.on('error', (error) => {
    failure = error;
    wake();
  });

  async function* output(): Chunks {
    for (;;) {
      const chunk = zlib.read() as Buffer | null;
      if (chunk) yield chunk;
      else if (failure) throw new Damage(failure.code === 'Z_BUF_ERROR' ? cutShort : corrupt);
      else if (!busy) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  }

  try {
    for await (const chunk of source) {
      // zlib withholds the output of a write that fails, so what may be the checksum goes in alone.
      for (const piece of [chunk.subarray(0, -checksumBytes), chunk.subarray(-checksumBytes)]) {
        busy = true;
        zlib.write(piece, finish);
        yield* output();
        if (zlib.readableEnded) return;
      }
    }
    busy = true;
    zlib.end();
    yield* output();
  } finally {
    zlib.destroy();
  }
}

export async function* gunzip(source: Chunks): Chunks {
  const { createGunzip } = await import('node:zlib');
  yield* inflate(source, createGunzip({ chunkSize: inflatedChunkBytes }));
}

/** The library decodes one stream at a time in a process, so the reader of one must not wait for another. */
export async function* unxz(source: Chunks): Chunks {
  const { XzReadableStream } = await import('xz-decompress');
  const input = source[Symbol.asyncIterator]();
  let exhausted = false;
  const compressed = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const next = await input.next();
        exhausted = next.done === true;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    },
    { highWaterMark: 0 },
  );
  try {
    for await (const chunk of new XzReadableStream(compressed)) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    }
  } catch {
    throw new Damage(exhausted ? cutShort : corrupt);
  } finally {
    await input.return?.();
  }
}

export async function* utf16ToUtf8(head: Buffer, source: Chunks): Chunks {
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding-lite.js');
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** xz, zstd and bzip2 are decoded in WebAssembly, which blocks its thread, so they get a thread of their own. */
import { Damage, type Chunks } from '../chunks';
import type { Format } from '../format';
import { keep, start, type Order } from './threads';

export function isDecodedApart(format: Format): format is Order['format'] {
  return format === 'xz' || format === 'zstd' || format === 'bzip2';
}

/** All the streams or frames of a file, one after the other. */
export async function* decodeFile(order: Order): Chunks {
  const { worker, replies } = start(order);
  let whole = false;
  try {
    for await (const [reply] of replies) {
      if (reply instanceof Uint8Array) {
        worker.postMessage('taken');
        yield Buffer.from(reply.buffer, reply.byteOffset, reply.length);
        continue;
      }
      if (reply.damage !== undefined) throw new Damage(reply.damage);
      whole = true;
      return;
    }
  } finally {
    // A decoder that stopped halfway does not give its memory back.
    if (whole) keep(worker);
    else void worker.terminate();
  }
}

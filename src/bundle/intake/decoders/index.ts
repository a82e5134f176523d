/** xz, zstd and bzip2 are decoded in WebAssembly, which blocks its thread, so they get a thread of their own. */
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Damage, type Chunks } from '../chunks';
import type { Format } from '../format';

export interface Order {
  format: 'xz' | 'zstd' | 'bzip2';
  file: string;
}

export function isDecodedApart(format: Format): format is Order['format'] {
  return format === 'xz' || format === 'zstd' || format === 'bzip2';
}

/** The thread sends bytes, and last the end, with the damage if there is any. Each chunk that is taken is confirmed. */
export type Reply = Uint8Array | { damage?: string };

/** Starting a thread takes longer than decoding a small file, and a folder may hold hundreds. */
let spare: { worker: Worker; expiry: NodeJS.Timeout } | undefined;
const spareMilliseconds = 2000;

function hire(): Worker {
  const worker = spare?.worker ?? new Worker(require.resolve('../../../../dist/decode-worker.js'), { execArgv: [] });
  clearTimeout(spare?.expiry);
  spare = undefined;
  worker.ref();
  return worker;
}

function keep(worker: Worker): void {
  if (spare) return void worker.terminate();
  worker.unref();
  spare = { worker, expiry: setTimeout(() => void hire().terminate(), spareMilliseconds).unref() };
}

/** Starts the thread ahead of the file that will need it. It ends by itself if none comes. */
export function prepareDecoder(): void {
  keep(hire());
}

/** All the streams or frames of a file, one after the other. */
export async function* decodeFile(order: Order): Chunks {
  const worker = hire();
  let whole = false;
  try {
    worker.postMessage(order);
    for await (const [reply] of on(worker, 'message') as AsyncIterable<[Reply]>) {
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

/** The decoding thread. It stays a bounded number of chunks ahead of its reader. */
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { Damage } from '../chunks';
import type { Order, Reply } from './threads';
import { decodeStreams } from './streams';

const port = parentPort!;
const chunkBytes = 512 * 1024;
const mostAhead = 48;
let ahead = 0;

async function decode(order: Order): Promise<void> {
  let chunk = new Uint8Array(chunkBytes);
  let length = 0;
  const send = async (): Promise<void> => {
    port.postMessage(chunk.subarray(0, length) satisfies Reply, [chunk.buffer]);
    [chunk, length] = [new Uint8Array(chunkBytes), 0];
    if (++ahead >= mostAhead) await once(port, 'message');
  };
  let damage: string | undefined;
  try {
    for await (const bytes of decodeStreams(order)) {
      for (let at = 0; at < bytes.length;) {
        const part = bytes.subarray(at, at + chunkBytes - length);
        chunk.set(part, length);
        at += part.length;
        length += part.length;
        if (length === chunkBytes) await send();
      }
    }
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    damage = error.message;
  }
  if (length > 0) await send();
  port.postMessage({ damage } satisfies Reply);
}

port.on('message', (message: Order | 'taken') => {
  if (message === 'taken') ahead--;
  else void decode(message);
});

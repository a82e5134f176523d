/** The decoding threads. This is built into a script of its own, which the command line runs before it loads the rest. */
import { on } from 'node:events';
import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';

export interface Order {
  format: 'xz' | 'zstd' | 'bzip2';
  file: string;
}

/** The thread sends bytes, and last the end, with the damage if there is any. Each chunk that is taken is confirmed. */
export type Reply = Uint8Array | { damage?: string };

export interface Decoding {
  worker: Worker;
  replies: AsyncIterable<[Reply]>;
}

/** Starting a thread takes longer than decoding a small file, and a folder may hold hundreds. */
let spare: { worker: Worker; expiry: NodeJS.Timeout } | undefined;
const spareMilliseconds = 2000;

let ahead: (Decoding & Order) | undefined;

function hire(): Worker {
  const worker = spare?.worker ?? new Worker(require.resolve('../../../../dist/decode-worker.js'), { execArgv: [] });
  clearTimeout(spare?.expiry);
  spare = undefined;
  return worker;
}

/** For a thread that has done its order to the end. */
export function keep(worker: Worker): void {
  if (spare) return void worker.terminate();
  worker.unref();
  spare = { worker, expiry: setTimeout(() => void hire().terminate(), spareMilliseconds).unref() };
}

export function start(order: Order): Decoding {
  let decoding: Decoding;
  if (ahead?.file === order.file && ahead.format === order.format) {
    [decoding, ahead] = [ahead, undefined];
  } else {
    const worker = hire();
    worker.postMessage(order);
    decoding = { worker, replies: on(worker, 'message') as Decoding['replies'] };
  }
  decoding.worker.ref();
  return decoding;
}

const byEnding: Partial<Record<string, Order['format']>> = { '.xz': 'xz', '.zst': 'zstd', '.bz2': 'bzip2' };

/** Begins on the first of a command's words that is named like such a file. Unless it is soon asked for, that is dropped. */
export function startAhead(words: string[]): void {
  const word = words.find((each) => byEnding[extname(each)]);
  try {
    if (word === undefined || !statSync(word).isFile()) return;
  } catch {
    return; // Opening it says what is wrong.
  }
  const order = { format: byEnding[extname(word)]!, file: resolve(word) };
  ahead = { ...order, ...start(order) };
  // Its reader, if one comes, gets the error with the replies.
  ahead.worker.on('error', () => undefined).unref();
  setTimeout(() => {
    void ahead?.worker.terminate();
    ahead = undefined;
  }, spareMilliseconds).unref();
}

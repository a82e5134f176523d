import { createReadStream } from 'node:fs';

/** Bytes as they arrive. Damage is thrown only after all the bytes before it. */
export type Chunks = AsyncIterable<Buffer>;

/** One entry of an archive. `chunks` is good until the next member is asked for. */
export type Member =
  | { type: 'file'; name: string; size: number; chunks: Chunks }
  | { type: 'folder'; name: string }
  | { type: 'hard-link'; name: string; target: string }
  | { type: 'special'; name: string }
  /** What is left of the member before, which has to be read to reach the next. */
  | { type: 'unread'; name: string; chunks: Chunks };

/** Something wrong with the bytes. The message is a sentence for the user. */
export class Damage extends Error {}

export const cutShort = 'It is cut short; what came before the cut was read.';
export const corrupt = 'It is corrupt; what came before the damage was read.';

/** What those two say when nothing came before the damage. */
export const whenNothingWasRead = new Map([
  [cutShort, 'It is cut short.'],
  [corrupt, 'It is corrupt.'],
]);

/** `end` is exclusive. The file is not opened until it is read. */
export async function* fileChunks(path: string, start = 0, end = Infinity): Chunks {
  if (end > start) yield* createReadStream(path, { start, end: end - 1, highWaterMark: 512 * 1024 }) as Chunks;
}

/** The first `bytes` bytes or all that there are, and the chunks again from their start. */
export async function peek(chunks: Chunks, bytes: number): Promise<{ head: Buffer; chunks: Chunks }> {
  const rest = chunks[Symbol.asyncIterator]();
  const read: Buffer[] = [];
  let length = 0;
  let failure: Error | undefined;
  try {
    for (let next; length < bytes && !(next = await rest.next()).done; length += next.value.length) {
      read.push(next.value);
    }
  } catch (error) {
    // Less than a line before the damage is as likely the start of a tar header as of a log.
    if (!(error instanceof Damage) || !read.some((chunk) => chunk.includes('\n'))) throw error;
    failure = error;
  }
  const head = read.length === 1 ? read[0]!.subarray(0, bytes) : Buffer.concat(read, Math.min(length, bytes));
  const again: AsyncIterator<Buffer> = {
    next: () => {
      const value = read.shift();
      return value ? Promise.resolve({ value }) : failure ? Promise.reject(failure) : rest.next();
    },
    return: async () => (await rest.return?.()) ?? { done: true, value: undefined },
  };
  return { head, chunks: { [Symbol.asyncIterator]: () => again } };
}

export async function discard(chunks: Chunks): Promise<void> {
  await chunks[Symbol.asyncIterator]().return?.();
}

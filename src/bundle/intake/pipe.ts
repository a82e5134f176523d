import { closeSync, constants, openSync, readSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../model';
import type { Chunks } from './chunks';

const writerWaitMilliseconds = 2000;
const longestPauseMilliseconds = 50;

/** The number of bytes read: 0 when the pipe has no writer, undefined when its writer has nothing yet. */
function readNow(descriptor: number, buffer: Buffer): number | undefined {
  try {
    return readSync(descriptor, buffer);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return undefined;
    throw error;
  }
}

/** Polls, because opening or reading a pipe in the usual way cannot be cancelled and may wait for ever. */
export async function* pipeChunks(path: string, name: string, signal?: AbortSignal): Chunks {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const buffer = Buffer.allocUnsafe(256 * 1024);
  try {
    let hadWriter = false;
    for (let idle = 0; ;) {
      const length = readNow(descriptor, buffer);
      hadWriter ||= length !== 0;
      if (length) {
        idle = 0;
        yield Buffer.from(buffer.subarray(0, length));
        continue;
      }
      if (length === 0 && hadWriter) return;
      if (!hadWriter && idle > writerWaitMilliseconds)
        throw new InputError(`${name} is a pipe that nothing writes to.`);
      const pause = Math.min(1 + Math.floor(idle / 4), longestPauseMilliseconds);
      idle += pause;
      await setTimeout(pause, undefined, { signal });
    }
  } finally {
    closeSync(descriptor);
  }
}

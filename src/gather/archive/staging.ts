import { createWriteStream, rmSync, type WriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { writeFailure } from '../failure';

/** Downloads wait here, under names that nobody takes for a bundle, until the bundle is whole. */
export interface Staging {
  /** Has `write` fill a new file, and resolves to its path. When that fails, the file is removed. */
  save(write: (file: WriteStream) => Promise<unknown>): Promise<string>;
  remove(): Promise<void>;
}

/** It lies in `dir`, so that the finished bundle only needs renaming. Fails early when `dir` cannot be written. */
export async function createStaging(dir: string): Promise<Staging> {
  const folder = await mkdtemp(join(dir, '.gathering-')).catch((error: unknown) => {
    throw writeFailure(error, dir);
  });
  const removal = { recursive: true, force: true, maxRetries: 3 };
  const forget = onExit(() => rmSync(folder, removal));
  let count = 0;
  return {
    save: async (write) => {
      const path = join(folder, `${++count}.part`);
      const file = createWriteStream(path, { flags: 'wx', mode: 0o600, highWaterMark: 4 * 1024 * 1024 });
      const closed = new Promise<void>((resolve) => file.on('error', () => {}).once('close', resolve));
      try {
        await write(file);
        await closed;
        return path;
      } catch (error) {
        file.destroy();
        await closed;
        await rm(path, removal);
        throw writeFailure(error, dir);
      }
    },
    remove: async () => {
      await rm(folder, removal);
      forget();
    },
  };
}

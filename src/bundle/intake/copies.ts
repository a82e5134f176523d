import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { InputError } from '../model';

/** Failing to write a copy is no damage in the bundle, and carrying on would hide logs. */
function writing<T>(write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOSPC' || code === 'EDQUOT' ? 'there is no space left' : `it cannot be written (${code})`;
    throw new InputError(`Cannot unpack into ${tmpdir()}: ${cause}. Set TMPDIR (on Windows, TEMP) to another folder.`);
  }
}

/**
 * The private folder of one open bundle. Its files have numbers for names, so that no name from
 * an archive ever reaches the file system.
 */
export class Copies {
  private folder?: string;
  private count = 0;
  private forgetExit?: () => void;

  /** The path of a file that does not exist yet. */
  allocate(): string {
    if (this.folder === undefined) {
      const folder = writing(() => mkdtempSync(join(tmpdir(), 'bootstrap-triage-')));
      this.forgetExit = onExit(() => rmSync(folder, { recursive: true, force: true }));
      this.folder = folder;
    }
    return join(this.folder, String(++this.count));
  }

  async removeAll(): Promise<void> {
    if (this.folder !== undefined) await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.forgetExit?.();
    this.folder = undefined;
  }
}

export function appendToCopy(path: string, bytes: Buffer): void {
  writing(() => writeFileSync(path, bytes, { flag: 'a', mode: 0o600 }));
}

/** Writes are synchronous: they go to the page cache, while the next chunk is inflated on another thread. */
export async function fillCopy(path: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  const descriptor = writing(() => openSync(path, 'wx', 0o600));
  try {
    for await (const chunk of chunks) writing(() => writeFileSync(descriptor, chunk));
  } finally {
    closeSync(descriptor);
  }
}

export async function removeCopies(paths: string[]): Promise<void> {
  await Promise.all(paths.map((path) => rm(path, { force: true, maxRetries: 3 })));
}

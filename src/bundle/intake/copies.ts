import { closeSync, lstatSync, mkdtempSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { rm, unlink } from 'node:fs/promises';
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

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

const day = 24 * 3600_000;

/** A killed process leaves its folder. The day's grace is for a live one in a container that shares this TMPDIR. */
function removeAbandoned(): void {
  try {
    for (const name of readdirSync(tmpdir())) {
      const pid = /^bootstrap-triage-(\d+)-\w{6}$/.exec(name)?.[1];
      if (pid === undefined || isRunning(Number(pid))) continue;
      const { uid, mtimeMs } = lstatSync(join(tmpdir(), name));
      const isOwn = uid === (process.getuid?.() ?? uid);
      if (isOwn && Date.now() - mtimeMs > day) rmSync(join(tmpdir(), name), { recursive: true, force: true });
    }
  } catch {
    // The next run tries again.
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
      const folder = writing(() => mkdtempSync(join(tmpdir(), `bootstrap-triage-${process.pid}-`)));
      this.forgetExit = onExit(() => rmSync(folder, { recursive: true, force: true }));
      this.folder = folder;
      removeAbandoned();
    }
    return join(this.folder, String(++this.count));
  }

  async removeAll(): Promise<void> {
    const { folder, count } = this;
    if (folder === undefined) return;
    await removeCopies(Array.from({ length: count }, (_, index) => join(folder, String(index + 1))));
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    this.forgetExit?.();
    this.folder = undefined;
  }
}

export function appendToCopy(path: string, bytes: Buffer): void {
  writing(() => writeFileSync(path, bytes, { flag: 'a', mode: 0o600 }));
}

/** A copy that is being written. It is whole once it is closed. */
export class Copy {
  size = 0;
  private descriptor?: number;
  /** One large write costs far less than the many small ones that it gathers. */
  private readonly unwritten = Buffer.allocUnsafeSlow(512 * 1024);
  private unwrittenBytes = 0;

  constructor(readonly path: string) {
    this.descriptor = writing(() => openSync(path, 'wx', 0o600));
  }

  async append(chunks: AsyncIterable<Buffer>): Promise<void> {
    for await (const chunk of chunks) {
      if (this.unwrittenBytes + chunk.length >= this.unwritten.length) this.flush();
      if (chunk.length >= this.unwritten.length) this.write(chunk);
      else this.unwrittenBytes += chunk.copy(this.unwritten, this.unwrittenBytes);
      this.size += chunk.length;
    }
  }

  close(): void {
    try {
      this.flush();
    } finally {
      this.abandon();
    }
  }

  /** Closes it without writing any more. */
  abandon(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private flush(): void {
    this.write(this.unwritten.subarray(0, this.unwrittenBytes));
    this.unwrittenBytes = 0;
  }

  /** Synchronous: it goes to the page cache, while the next chunk is inflated on another thread. */
  private write(bytes: Buffer): void {
    writing(() => writeFileSync(this.descriptor!, bytes));
  }
}

/** What cannot be removed now, such as a file that is open on Windows, goes with the folder. */
export async function removeCopies(paths: string[]): Promise<void> {
  await Promise.allSettled(paths.map((path) => unlink(path)));
}

import { statSync, type Stats } from 'node:fs';
import { basename, resolve } from 'node:path';
import { addAbortSignal, Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { Damage, type Chunks, whenNothingWasRead } from './intake/chunks';
import { describeFailure, type Contents, type Intake } from './intake/contents';
import { Copies, removeCopies } from './intake/copies';
import { stampOf, takeDiskFile } from './intake/disk-file';
import { takeFolder, type Remember } from './intake/folder';
import { pipeChunks } from './intake/pipe';
import { isInstallDirectory } from './intake/recognise';
import { unpack } from './intake/unpack';
import { describeBundle } from './layout/describe';
import { Facts } from './layout/facts';
import { defaultLimits } from './limits';
import { InputError, type Bundle, type BundleFile, type OpenBundle, type OpenOptions } from './model';
import { isSecret } from './names';
import { printableName } from './paths';

type Read = (intake: Intake, remember: Remember) => Promise<{ kind: Bundle['kind']; parts: Contents[] }>;

/** Owns the copies, and what was read from each file so that a refresh need not read it again. */
async function open(source: string, name: string, read: Read, first: OpenOptions): Promise<OpenBundle> {
  const copies = new Copies();
  const facts = new Facts();
  const closing = new AbortController();
  const limits = { ...defaultLimits, ...first.limits };
  let known = new Map<string, { stamp: string; contents: Contents }>();
  let files = new Map<string, BundleFile>();
  let bundle: Bundle;

  async function load(options: OpenOptions): Promise<void> {
    const signal = options.signal ? AbortSignal.any([options.signal, closing.signal]) : closing.signal;
    signal.throwIfAborted();
    const intake: Intake = { ...options, signal, limits, copies };
    let found: typeof known = new Map();
    try {
      const { kind, parts } = await read(intake, async (key, stamp, take) => {
        const before = known.get(key);
        const entry = before?.stamp === stamp ? before : { stamp, contents: await take(before?.contents) };
        found.set(key, entry);
        return entry.contents;
      });
      facts.begin(signal);
      bundle = await describeBundle({ source, name, kind }, parts, facts);
      bundle.files = bundle.files.map((file) => {
        const before = files.get(file.path);
        return before && isDeepStrictEqual(before, file) ? before : file;
      });
      files = new Map(bundle.files.map((file) => [file.path, file]));
      [known, found] = [found, known];
    } finally {
      // Whichever reading is not kept, the old one or a failed new one, takes its own copies with it.
      await removeCopies([...found].flatMap(([key, entry]) => (known.get(key) === entry ? [] : entry.contents.copies)));
    }
  }

  let idle: Promise<unknown> = Promise.resolve();
  const opened: OpenBundle = {
    get bundle() {
      return bundle;
    },
    refresh(options = {}) {
      const done = idle.then(() => load(options));
      idle = done.catch(() => undefined);
      return done;
    },
    async close() {
      closing.abort();
      await idle;
      await copies.removeAll();
    },
  };
  try {
    await opened.refresh(first);
  } catch (error) {
    await opened.close();
    throw error;
  }
  return opened;
}

/** A file that was asked for by name and gives nothing at all is an error, not a bundle with a problem. */
function single(name: string, contents: Contents): Awaited<ReturnType<Read>> {
  const { items, folders, problems, archive } = contents;
  const [problem] = problems;
  if (problem && folders.length === 0 && items.every(({ onDisk }) => onDisk === undefined)) {
    const cause = whenNothingWasRead.get(problem.message) ?? problem.message;
    throw new InputError(`Nothing in ${name} can be read. ${problem.file === name ? '' : `${problem.file}: `}${cause}`);
  }
  return { kind: archive ? 'archive' : 'file', parts: [contents] };
}

function unreadable(path: string, error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  const shown = printableName(path);
  if (code === 'ENOENT' || code === 'ENOTDIR') return new InputError(`There is no file or folder at ${shown}.`);
  return new InputError(describeFailure(error, shown));
}

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** A terminal or a device such as /dev/zero may never end. */
function refuseDevice(path: string, stats: Stats): void {
  if (stats.isCharacterDevice() || stats.isBlockDevice()) {
    throw new InputError(`${printableName(path)} is a device, not a log or a bundle.`);
  }
}

/**
 * Opens a folder, an archive, one log or a pipe. Damage gives a partial bundle with `problems`.
 * Throws an `InputError` when nothing can be read or a limit is passed, and the signal's reason when cancelled.
 */
export async function openBundle(path: string, options: OpenOptions = {}): Promise<OpenBundle> {
  const source = resolve(path);
  const name = printableName(basename(source) || source);
  const stats = statOf(path);
  refuseDevice(path, stats);
  // Standard input may be a socket, which cannot be opened again by its name.
  if (path === '/dev/stdin') return openStream(name, process.stdin, options);
  if (stats.isFIFO()) return openChunks(name, ({ signal }) => pipeChunks(source, name, signal), options);

  const read: Read = async (intake, remember) => {
    const now = statOf(source);
    try {
      if (now.isDirectory()) {
        const parts = await takeFolder(source, intake, remember);
        return { kind: isInstallDirectory(source) ? 'install-directory' : 'folder', parts };
      }
      if (!now.isFile()) throw new InputError(`${name} is not a file or a folder.`);
      if (isSecret(name)) throw new InputError(`${name} holds credentials, not logs, and is never read.`);
      const found = { path: name, file: source, stats: now };
      return single(name, await remember(name, stampOf(now), (before) => takeDiskFile(found, '', intake, before)));
    } catch (error) {
      throw (error as NodeJS.ErrnoException).syscall === undefined ? error : unreadable(path, error);
    }
  };
  return open(source, name, read, options);
}

async function* bytesOf(stream: Readable): Chunks {
  try {
    for await (const chunk of stream as AsyncIterable<Buffer | string>) {
      yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
    }
  } catch (error) {
    throw new Damage(`Reading it failed: ${(error as Error).message}`);
  }
}

const longestWaitMilliseconds = 2000;

/** Only the time spent waiting for the writer counts, so a large file that is piped in says nothing. */
async function* tellingOfWait(chunks: Chunks, onWaiting: (bytes: number) => void): Chunks {
  let [bytes, left, since] = [0, longestWaitMilliseconds, performance.now()];
  const tell = (): void => {
    left = Infinity;
    onWaiting(bytes);
  };
  let timer: NodeJS.Timeout | undefined = setTimeout(tell, left);
  try {
    for await (const chunk of chunks) {
      clearTimeout(timer);
      left -= performance.now() - since;
      bytes += chunk.length;
      yield chunk;
      since = performance.now();
      timer = left < Infinity ? setTimeout(tell, Math.max(0, left)) : undefined;
    }
  } finally {
    clearTimeout(timer);
  }
}

function openChunks(name: string, chunks: (intake: Intake) => Chunks, options: OpenOptions): Promise<OpenBundle> {
  const path = printableName(name);
  const { onWaiting } = options;
  const source = (intake: Intake): Chunks => (onWaiting ? tellingOfWait(chunks(intake), onWaiting) : chunks(intake));
  const read: Read = async (intake, remember) =>
    single(path, await remember(path, '', () => unpack({ path, inside: '', chunks: source(intake) }, intake)));
  return open(name, path, read, options);
}

/** Reads a stream to its end, as a file called `name`. It may be an archive. Refreshing changes nothing. */
export function openStream(name: string, stream: Readable, options: OpenOptions = {}): Promise<OpenBundle> {
  return openChunks(name, () => bytesOf(options.signal ? addAbortSignal(options.signal, stream) : stream), options);
}

/** Opens text that is in no file, such as an untitled editor's. */
export function openText(name: string, text: string): Promise<OpenBundle> {
  return openStream(name, Readable.from([text]));
}

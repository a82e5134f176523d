import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileChunks, type Chunks } from './intake/chunks';
import { describeFailure, type Intake } from './intake/contents';
import { Copies } from './intake/copies';
import { formatOf, headBytes } from './intake/format';
import { unpack } from './intake/unpack';
import { defaultLimits, maxTextBytes } from './limits';
import type { Bundle } from './model';
import { isBlankedSecret } from './names';
import { parentOf } from './paths';

export interface SecretText {
  path: string;
  text: string;
}

const maxSecretBytes = 32 * 1024 * 1024;

/** Nothing for what is too large, not text, or unreadable from its start. */
async function textOf(chunks: Chunks): Promise<string | undefined> {
  const read: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of chunks) {
      if ((length += chunk.length) > maxSecretBytes) return undefined;
      read.push(chunk);
    }
  } catch (error) {
    describeFailure(error);
  }
  const bytes = Buffer.concat(read);
  if (length === 0 || !['text', 'carriage-returns', 'utf-16'].includes(formatOf(bytes.subarray(0, headBytes))))
    return undefined;
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return legacyHookDecode(bytes);
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The path of the user's own file that is, or holds, the file at `path`. */
function holderOf({ source }: Bundle, path: string): string | undefined {
  for (let holder = path; ; holder = parentOf(holder)) {
    if (isFile(join(source, holder))) return holder;
    if (holder === '') return undefined;
  }
}

async function secretsInArchive(file: string, inside: string, signal?: AbortSignal): Promise<SecretText[]> {
  const found: SecretText[] = [];
  let room = maxTextBytes;
  const copies = new Copies();
  const takeSecret: Intake['takeSecret'] = async (path, size, chunks) => {
    const text = size <= Math.min(maxSecretBytes, room) ? await textOf(chunks) : undefined;
    if (text !== undefined && !isBlankedSecret(path)) found.push({ path, text });
    room -= text?.length ?? 0;
  };
  try {
    const source = { path: inside || file, inside, file, size: statSync(file).size, chunks: fileChunks(file) };
    await unpack(source, { signal, limits: defaultLimits, copies, takeSecret });
  } finally {
    await copies.removeAll();
  }
  return found;
}

/**
 * The text of the files of kind `secret`, for redaction to learn what must not get out. It is read
 * again from the user's files and kept in memory only. A bundle that came from a stream gives nothing.
 */
export async function* secretTexts(bundle: Bundle, signal?: AbortSignal): AsyncIterable<SecretText> {
  if (!isAbsolute(bundle.source)) return;
  const archives = new Set<string>();
  // The Secrets of a must-gather are a quarter of it, and teach nothing: a token is known by its own shape.
  const telling = bundle.files.filter(({ kind, path }) => kind === 'secret' && !isBlankedSecret(path));
  for (const { path } of telling.filter(({ size }) => size <= maxSecretBytes)) {
    signal?.throwIfAborted();
    const holder = holderOf(bundle, path);
    if (holder === path) {
      const text = await textOf(fileChunks(join(bundle.source, path)));
      if (text !== undefined) yield { path, text };
    } else if (holder !== undefined && !archives.has(holder)) {
      archives.add(holder);
      yield* await secretsInArchive(join(bundle.source, holder), holder, signal);
    }
  }
}

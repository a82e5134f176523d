import { open, type FileHandle } from 'node:fs/promises';
import type { Entry, ZipFile } from 'yauzl';
import { corrupt, cutShort, Damage, fileChunks, type Chunks, type Member } from './chunks';
import { inflate, inflatedChunkBytes } from './decode';

const stored = 0;
const deflated = 8;
const encryptedFlag = 0x01;
const sizesFollowFlag = 0x08;

function unreadable(flags: number, method: number): string | undefined {
  if (flags & encryptedFlag) return 'It is protected by a password. Unpack the zip first.';
  if (method !== stored && method !== deflated) return 'Its compression is not supported. Unpack the zip first.';
  return undefined;
}

async function* entryChunks(path: string, zip: ZipFile, entry: Entry): Chunks {
  const refusal = unreadable(entry.generalPurposeBitFlag, entry.compressionMethod);
  if (refusal) throw new Damage(refusal);
  const { crc32, createInflateRaw } = await import('node:zlib');
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(() => {
    throw new Damage(corrupt);
  });
  const raw = fileChunks(path, fileDataStart, fileDataStart + entry.compressedSize);
  const chunkSize = Math.min(entry.uncompressedSize + 4096, inflatedChunkBytes);
  let sum = 0;
  for await (const chunk of entry.compressionMethod === stored ? raw : inflate(raw, createInflateRaw({ chunkSize }))) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new Damage('Its checksum is wrong, so parts of it may be garbled.');
}

/** The members of the zip file at `path`. */
export async function* zipMembers(path: string): AsyncGenerator<Member, void> {
  const { getFileNameLowLevel, openPromise } = await import('yauzl');
  // Names are decoded here, because the library gives up on the whole archive at one name with `..`.
  const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
  const zip = await openPromise(path, options).catch(() => undefined);
  if (!zip) return yield* salvage(path);
  try {
    for await (const entry of zip.eachEntry()) {
      const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      const isLink = entry.externalFileAttributes >>> 28 === 0xa;
      if (name.endsWith('/')) yield { type: 'folder', name };
      else if (isLink) yield { type: 'special', name };
      else yield { type: 'file', name, size: entry.uncompressedSize, chunks: entryChunks(path, zip, entry) };
    }
  } catch {
    throw new Damage(corrupt);
  } finally {
    zip.close();
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

const localHeader = { signature: Buffer.from('PK\x03\x04', 'latin1'), bytes: 30 };
const maxDescriptorBytes = 24;

/** A zip lists its members at its end. When that is cut off, the header before each member leads to the next. */
async function* salvage(path: string): AsyncGenerator<Member, void> {
  const { createInflateRaw } = await import('node:zlib');
  const file = await open(path);
  try {
    for (let position = 0; ;) {
      const near = await readAt(file, position, maxDescriptorBytes + localHeader.bytes);
      const offset = near.indexOf(localHeader.signature);
      if (offset === -1 || near.length < offset + localHeader.bytes) throw new Damage(cutShort);
      const header = near.subarray(offset);
      const [flags, method, nameBytes] = [header.readUInt16LE(6), header.readUInt16LE(8), header.readUInt16LE(26)];
      const nameStart = position + offset + localHeader.bytes;
      const name = (await readAt(file, nameStart, nameBytes)).toString();
      const start = nameStart + nameBytes + header.readUInt16LE(28);
      const refusal = unreadable(flags, method);
      if (refusal) throw new Damage(cutShort);

      position = start + header.readUInt32LE(18);
      const zlib = method === deflated ? createInflateRaw({ chunkSize: inflatedChunkBytes }) : undefined;
      const sizeUnknown = zlib !== undefined && (flags & sizesFollowFlag) !== 0;
      const raw = fileChunks(path, start, sizeUnknown ? Infinity : position);
      const chunks = (zlib ? inflate(raw, zlib) : raw)[Symbol.asyncIterator]();
      // The reader cannot close these chunks: only inflating to their end shows where the next header is.
      const kept = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
      try {
        yield /[/\\]$/.test(name) ? { type: 'folder', name } : { type: 'file', name, size: 0, chunks: kept };
        if (sizeUnknown) {
          yield { type: 'unread', name, chunks: kept };
          position = start + zlib.bytesWritten;
        }
      } finally {
        await chunks.return?.();
      }
    }
  } finally {
    await file.close();
  }
}

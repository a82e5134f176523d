import type { Header } from 'tar/header';
import { cutShort, Damage, type Chunks, type Member } from './chunks';

const blockBytes = 512;
const [typeAt, longNameType] = [156, 'L'.charCodeAt(0)];

/** A longer name or list of attributes is passed over. */
const mostMetaBytes = 1024 * 1024;

export type StoredHeader = Pick<Header, 'type' | 'mode' | 'mtime' | 'linkpath'> & { path: string };

/** What the entries before a member say about it, where its own header has no room. */
type Extended = Partial<Pick<Header, 'path' | 'linkpath' | 'size'>>;

class Bytes {
  /** How many have been read. */
  position = 0;
  failure?: Error;
  private chunk: Buffer = Buffer.alloc(0);
  private at = 0;

  constructor(private readonly input: AsyncIterator<Buffer>) {}

  /** Up to `most` bytes, as a view of the source's chunk. Empty only at the end, or at a failure. */
  async some(most: number): Promise<Buffer> {
    while (this.at === this.chunk.length && !this.failure) {
      const next = await this.input.next().catch((error: Error) => void (this.failure = error));
      if (!next || next.done) break;
      [this.chunk, this.at] = [next.value, 0];
    }
    return this.atHand(Math.min(most, this.chunk.length - this.at))!;
  }

  /** Nothing if they would have to be waited for. Most headers need not be, and each wait costs more than a header. */
  atHand(count: number): Buffer | undefined {
    if (this.at + count > this.chunk.length) return undefined;
    this.position += count;
    return this.chunk.subarray(this.at, (this.at += count));
  }

  /** Fewer only at the end. */
  async exactly(count: number): Promise<Buffer> {
    let bytes = await this.some(count);
    for (let more; bytes.length < count && (more = await this.some(count - bytes.length)).length > 0;)
      bytes = Buffer.concat([bytes, more]);
    return bytes;
  }

  async *upTo(end: number): Chunks {
    while (this.position < end) {
      const bytes = this.atHand(end - this.position) ?? (await this.some(end - this.position));
      if (bytes.length === 0) throw this.failure ?? new Damage(cutShort);
      yield bytes;
    }
  }

  async skipTo(end: number): Promise<void> {
    while (this.position < end && (await this.some(end - this.position)).length > 0);
  }
}

/**
 * The members of a tar stream. Their chunks are views of the source's, not copies. The library's own parser makes a
 * stream of each entry, which doubles the time for the thousands of small files of a must-gather.
 */
export async function* tarMembers(source: Chunks): AsyncGenerator<Member & { stored: StoredHeader }> {
  const [{ Header }, { Pax }] = await Promise.all([import('tar/header'), import('tar/pax')]);
  const input = source[Symbol.asyncIterator]();
  const bytes = new Bytes(input);
  const headerIn = headerReader(Header);
  let extended: Extended = {};
  let emptyBlocks = 0;
  let skipped = false;
  try {
    while (emptyBlocks < 2) {
      const block = bytes.atHand(blockBytes) ?? (await bytes.exactly(blockBytes));
      if (block.length < blockBytes) break;
      const header = headerIn(block, extended.path);
      emptyBlocks = header?.nullBlock ? emptyBlocks + 1 : 0;
      if (!header) skipped = true;
      if (!header || header.nullBlock) continue;
      const { type, mode, mtime } = header;
      const meta = metaTypes[type];
      const size = (meta || type === 'Directory' ? header.size : (extended.size ?? header.size)) ?? 0;
      const end = bytes.position + size;
      if (!meta) {
        const { path = header.path ?? '', linkpath = header.linkpath } = extended;
        const stored = { path, type, mode, mtime, linkpath };
        extended = {};
        yield memberOf(stored, size, bytes);
      } else if (meta !== 'all' && size <= mostMetaBytes) {
        const text = (bytes.atHand(size) ?? (await bytes.exactly(size))).toString();
        if (meta === 'attributes') extended = { ...extended, ...attributesOf(Pax.parse(text)) };
        else extended[meta] = text.split('\0', 1)[0];
      }
      const next = end + (-size & (blockBytes - 1));
      if (!bytes.atHand(next - bytes.position)) await bytes.skipTo(next);
    }
    // The checksum of a compressed archive comes after its last member.
    await bytes.skipTo(Infinity);
    if (bytes.failure) throw bytes.failure;
    if (skipped) throw new Damage('Parts of it are corrupt and were skipped.');
    if (emptyBlocks === 0) throw new Damage(cutShort);
  } finally {
    await input.return?.();
  }
}

/** What each kind of entry that is no member is about. Nothing that is said of all members matters here. */
const metaTypes: Partial<Record<Header['type'], 'path' | 'linkpath' | 'attributes' | 'all'>> = {
  NextFileHasLongPath: 'path',
  OldGnuLongPath: 'path',
  NextFileHasLongLinkpath: 'linkpath',
  ExtendedHeader: 'attributes',
  OldExtendedHeader: 'attributes',
  GlobalExtendedHeader: 'all',
};

/** Gives nothing for a corrupt block. Every other header of a must-gather announces a long name, and few of those differ. */
function headerReader(Decoded: typeof Header): (block: Buffer, path?: string) => Header | undefined {
  const ofLongNames = new Map<string, Header>();
  return (block, path) => {
    const key = block[typeAt] === longNameType && ofLongNames.size < 1000 ? block.toString('latin1') : '';
    try {
      let header = ofLongNames.get(key) ?? new Decoded(block);
      if (key) ofLongNames.set(key, header);
      // A final slash makes a file a folder, and the header's own name may be the long one cut at any slash.
      if (path !== undefined && path.endsWith('/') !== header.path?.endsWith('/'))
        header = new Decoded(block, 0, { path });
      return header.nullBlock || header.cksumValid ? header : undefined;
    } catch {
      return undefined; // A number that is none.
    }
  };
}

function attributesOf({ path, linkpath, size }: Extended): Extended {
  return {
    ...(path !== undefined && { path: String(path) }),
    ...(linkpath !== undefined && { linkpath: String(linkpath) }),
    ...(Number.isSafeInteger(size) && size! >= 0 && { size }),
  };
}

function memberOf(stored: StoredHeader, size: number, bytes: Bytes): Member & { stored: StoredHeader } {
  const { type, path: name, linkpath } = stored;
  if (type === 'File' || type === 'OldFile' || type === 'ContiguousFile')
    return { type: 'file', name, size, chunks: bytes.upTo(bytes.position + size), stored };
  if (type === 'Directory') return { type: 'folder', name, stored };
  if (type === 'Link') return { type: 'hard-link', name, target: linkpath ?? '', stored };
  return { type: 'special', name, stored };
}

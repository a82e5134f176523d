import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

const blockBytes = 512;

/** Without `content`, a folder. */
export interface Member {
  path: string;
  content?: AsyncIterable<string | Buffer> | string[];
}

/** The bytes of a tar. A header gives its member's size, so each member waits in the file `spool` to be measured. */
export async function* tar(members: Iterable<Member>, spool: string): AsyncGenerator<Buffer> {
  for (const { path, content } of members) {
    if (!content) {
      yield* header(`${path}/`, 'Directory', 0);
      continue;
    }
    const waiting = createWriteStream(spool, { mode: 0o600 });
    await (path.endsWith('.gz') ? pipeline(content, createGzip(), waiting) : pipeline(content, waiting));
    const size = waiting.bytesWritten;
    yield* header(path, 'File', size);
    yield* createReadStream(spool, { highWaterMark: 256 * 1024 }) as AsyncIterable<Buffer>;
    yield Buffer.alloc((blockBytes - (size % blockBytes)) % blockBytes);
  }
  yield Buffer.alloc(2 * blockBytes);
}

async function* header(path: string, type: 'File' | 'Directory', size: number): AsyncGenerator<Buffer> {
  const [{ Header }, { Pax }] = await Promise.all([import('tar/header'), import('tar/pax')]);
  const block = Buffer.alloc(blockBytes);
  const needsPax = new Header({ path, type, size, mode: type === 'File' ? 0o644 : 0o755, mtime: new Date() }).encode(
    block,
  );
  if (needsPax) yield new Pax({ path, size }).encode();
  yield block;
}

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Header, type HeaderData, Parser, Pax, type ReadEntry } from 'tar';
import { decompress, memberPath } from './contents';

/** A file from disk, a file from memory or, with neither, a folder. `path` is below the bundle's root folder. */
export interface Entry {
  path: string;
  file?: string;
  data?: Buffer;
}

const blockSize = 512;

export const endOfArchive = Buffer.alloc(2 * blockSize);

function header(data: HeaderData): Buffer {
  const block = Buffer.alloc(blockSize);
  const needsPax = new Header(data).encode(block);
  return needsPax ? Buffer.concat([new Pax(data).encode(), block]) : block;
}

function padding(size: number): Buffer {
  return Buffer.alloc(-size & (blockSize - 1));
}

/** The entries as tar, without the end of the archive, so that another archive can follow. */
export async function* tarOf(entries: Entry[], root: string, mtime: Date): AsyncGenerator<Buffer> {
  for (const { path, file, data } of entries) {
    const common = { uid: 0, gid: 0, mtime };
    if (file === undefined && data === undefined) {
      yield header({ ...common, path: `${root}${path}/`, type: 'Directory', mode: 0o700, size: 0 });
      continue;
    }
    const size = file === undefined ? (data?.length ?? 0) : (await stat(file)).size;
    yield header({ ...common, path: root + path, type: 'File', mode: 0o600, size });
    if (data) yield data;
    else if (file !== undefined) yield* createReadStream(file, { highWaterMark: 1024 * 1024 });
    yield padding(size);
  }
}

/** A checked tar.gz as tar, without the members at `paths`. */
export async function* tarWithout(archive: string, paths: Set<string>): AsyncGenerator<Buffer> {
  const ready: Buffer[] = [];
  const parser = new Parser({
    filter: (path) => !paths.has(memberPath(path)),
    onReadEntry: (entry: ReadEntry) => {
      const { path, type, mode, size, mtime, linkpath } = entry;
      ready.push(header({ path, type, mode, size, mtime, linkpath, uid: 0, gid: 0 }));
      entry.on('end', () => ready.push(padding(size))).on('data', (chunk) => ready.push(chunk));
    },
  });
  for await (const chunk of decompress(archive, 'gzip')) {
    parser.write(chunk as Buffer);
    yield* ready.splice(0);
  }
  yield endOfArchive;
}

import { closeSync, constants, openSync, readSync, type Stats } from 'node:fs';
import { fileChunks } from './chunks';
import { noContents, type Contents, type Intake, type Item } from './contents';
import { formatOf, headBytes } from './format';
import { growthOf } from './growth';
import { unpack } from './unpack';

/** A regular file of the user's. */
export interface DiskFile {
  /** Within the bundle. */
  path: string;
  /** On disk. */
  file: string;
  stats: Stats;
}

export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
}

/** The file as an entry in the list, with nothing read. */
export function listed({ path, stats }: DiskFile, more?: Partial<Item>): Contents {
  return { ...noContents(), items: [{ path, inPlace: false, size: stats.size, stamp: stampOf(stats), ...more }] };
}

export function readHead(file: string): Buffer {
  // Should it have become a pipe since it was looked at, this must not wait for a writer.
  const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const head = Buffer.allocUnsafe(headBytes);
    return head.subarray(0, readSync(descriptor, head, 0, headBytes, 0));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Text in UTF-8 stays where it is, with only its ends read. `inside` is where an archive's members go, and `before`
 * is what the last reading found at this path.
 */
export async function takeDiskFile(
  found: DiskFile,
  inside: string,
  intake: Intake,
  before?: Contents,
): Promise<Contents> {
  const { path, file, stats } = found;
  if (formatOf(readHead(file)) === 'text') {
    const growth = growthOf(found, before?.items[0]);
    return listed(found, { onDisk: { path: file }, inPlace: true, modifiedAt: stats.mtimeMs, ...growth });
  }
  return unpack({ path, inside, file, size: stats.size, chunks: fileChunks(file) }, intake);
}

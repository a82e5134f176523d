import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { cutShort, Damage, decodeFile, tarMembers } from '../../bundle';
import { printable } from '../../logs';
import { corruptArchive } from '../failure';

export interface Member {
  /** As stored, without a leading `./` or a trailing slash. */
  path: string;
  isFolder: boolean;
  size: number;
}

const chunkSize = 1024 * 1024;

export function memberPath(stored: string): string {
  return stored.replace(/^(\.\/)+|\/+$/g, '');
}

export function gunzipFile(file: string): AsyncIterable<Buffer> {
  return pipeline(createReadStream(file, { highWaterMark: chunkSize }), createGunzip({ chunkSize }), () => {});
}

/**
 * Reads a downloaded archive to its end, checksums included. Throws a `RemoteFailure` unless it is whole.
 * It cannot be cancelled, since a download that has finished is kept.
 */
export async function listArchive(file: string, format: 'gzip' | 'xz', host: string): Promise<Member[]> {
  const members: Member[] = [];
  try {
    for await (const member of tarMembers(format === 'gzip' ? gunzipFile(file) : decodeFile({ format, file }))) {
      const size = member.type === 'file' ? member.size : 0;
      members.push({ path: memberPath(member.name), isFolder: member.type === 'folder', size });
    }
  } catch (error) {
    const { message } = error as Error;
    if (!(error instanceof Damage)) throw corruptArchive(host, printable(message));
    throw corruptArchive(host, message === cutShort ? 'it ends too early' : 'it cannot be unpacked');
  }
  return members;
}

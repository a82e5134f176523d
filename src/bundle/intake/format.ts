export type Format =
  | 'text'
  | 'carriage-returns'
  | 'utf-16'
  | 'journal-export'
  | 'gzip'
  | 'xz'
  | 'zstd'
  | 'bzip2'
  | 'zip'
  | 'tar'
  | 'binary';

/** How much of a file decides its format. */
export const headBytes = 4096;

const signatures: [format: Format, offset: number, bytes: string][] = [
  ['gzip', 0, '\x1f\x8b\x08'],
  ['xz', 0, '\xfd7zXZ\0'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
  // pzstd begins with a frame that holds only the size of the next.
  ['zstd', 0, '\x50\x2a\x4d\x18\x04\0\0\0'],
  // Its first three letters could begin a text. The mark of its first block, or of its end, follows the level.
  ['bzip2', 4, '1AY&SY'],
  ['bzip2', 4, '\x17rE8P\x90'],
  ['zip', 0, 'PK\x03\x04'],
  ['zip', 0, 'PK\x05\x06'],
  ['tar', 257, 'ustar\0'],
  ['tar', 257, 'ustar  \0'],
  ['utf-16', 0, '\xff\xfe'],
  ['utf-16', 0, '\xfe\xff'],
  ['journal-export', 0, '__CURSOR='],
  ['journal-export', 0, '__REALTIME_TIMESTAMP='],
];

/* eslint-disable no-control-regex -- these are the bytes that tell text from data */
const strayControls = /[\x01-\x06\x10-\x1a\x1c-\x1f]|\0+/g;
/* eslint-enable no-control-regex */

/** Consoles and crashed writers leave some control bytes and runs of NUL in a log; data has them throughout. */
export function formatOf(head: Buffer): Format {
  const text = head.toString('latin1');
  const signed = signatures.find(([, offset, bytes]) => text.startsWith(bytes, offset));
  if (signed) return signed[0];
  const strays = text.match(strayControls)?.length ?? 0;
  if (strays === 0) return /^[^\r\n]*\r[^\r\n][^\n]*$/.test(text) ? 'carriage-returns' : 'text';
  const visible = text.replaceAll('\0', '').length;
  return visible > 0 && strays <= Math.max(visible / 40, visible > 40 ? 2 : 0) ? 'text' : 'binary';
}

export function isPacked(format: Format): boolean {
  return ['gzip', 'xz', 'zstd', 'bzip2', 'zip', 'tar'].includes(format);
}

const otherArchives = new Set(['7z', 'rar', 'lz', 'lz4', 'Z', 'cab', 'cpio']);

/** Why a binary file is not read. */
export async function explainBinary(head: Buffer): Promise<string> {
  if (head.toString('latin1', 0, 8) === 'LPKSHHRH') {
    return "It is in journald's own format. Convert it with: journalctl --file <file> --output export";
  }
  const { fileTypeFromBuffer } = await import('file-type/core');
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  if (!type) return 'It is not text in UTF-8, or in UTF-16 with a byte order mark.';
  return otherArchives.has(type.ext)
    ? `It is a ${type.ext} archive. Unpack it first: only tar, gzip, xz, zstd, bzip2 and zip are opened.`
    : `It is not text: its format is ${type.ext.toUpperCase()}.`;
}

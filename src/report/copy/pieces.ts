import { StringDecoder } from 'node:string_decoder';
import { textChunks, type DiskText } from '../../bundle';
import { mark } from '../redaction/secret';

/** Enough to hold a private key or a Secret's header on either side of a cut. */
const overlap = 64 * 1024;

/** A longer line cannot be checked in bounded memory. */
const longestLine = 32 * 1024 * 1024;

/** Whole lines of a file, from `start` to `end` of `text`, with some of what stands around them. */
export interface Piece {
  text: string;
  start: number;
  end: number;
  /** Its first line was beyond `longestLine`, and the mark stands in its place. */
  cut: boolean;
}

export async function* piecesOf(onDisk: DiskText): AsyncGenerator<Piece> {
  let before = '';
  let current: Lines | undefined;
  const piece = ({ text, cut }: Lines, after: string): Piece => ({
    text: before + text + after.slice(0, overlap),
    start: before.length,
    end: before.length + text.length,
    cut,
  });
  for await (const next of wholeLines(onDisk)) {
    if (current) {
      yield piece(current, next.text);
      before = (before + current.text).slice(-overlap);
    }
    current = next;
  }
  if (current) yield piece(current, '');
}

type Lines = Pick<Piece, 'text' | 'cut'>;

async function* wholeLines(onDisk: DiskText): AsyncGenerator<Lines> {
  let begun = '';
  let cut = false;
  const decoder = new StringDecoder();
  for await (const bytes of textChunks(onDisk)) {
    const chunk = decoder.write(bytes);
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      yield { text: begun + chunk.slice(cut ? chunk.indexOf('\n') : 0, end), cut };
      [begun, cut] = [chunk.slice(end), false];
    } else if (begun.length > longestLine) [begun, cut] = [mark, true];
    else if (!cut) begun += chunk;
  }
  if (!cut) begun += decoder.end();
  if (begun) yield { text: begun, cut };
}

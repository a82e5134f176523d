/** What decides how the editor can show a file, from one pass over its bytes. */
import { textChunks, type BundleFile } from '../bundle';

interface LineFacts {
  lines: number;
  hasCarriageReturns: boolean;
}

const known = new WeakMap<BundleFile, Promise<LineFacts>>();

export function lineFacts(file: BundleFile): Promise<LineFacts> {
  if (!known.has(file)) known.set(file, read(file));
  return known.get(file)!;
}

async function read({ onDisk }: BundleFile): Promise<LineFacts> {
  let [lines, hasCarriageReturns, unfinished] = [0, false, false];
  if (onDisk === undefined) return { lines, hasCarriageReturns };
  for await (const chunk of textChunks(onDisk)) {
    for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) lines++;
    hasCarriageReturns ||= chunk.includes(13);
    unfinished = chunk.at(-1) !== 10;
  }
  return { lines: lines + Number(unfinished), hasCarriageReturns };
}

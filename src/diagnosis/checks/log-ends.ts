/** Reads only the ends of logs, which may be of any size. */
import { readEnd, textChunks, type BundleFile, type Quote } from '../../bundle';
import { isErrorLine, parseLine, type TimeHint } from '../../logs';
import type { CheckContext } from './check';

const endBytes = 16 * 1024;

export function firstLines(file: BundleFile): Quote[] {
  const lines = readEnd(file, 'first', endBytes).split('\n');
  if (file.size > endBytes && lines.length > 1) lines.pop();
  return lines.map((text, index) => ({ file: file.path, line: index + 1, text: text.replace(/\r$/, '') }));
}

/** A line that is known by its distance from the end: numbering it means reading the whole file. */
export interface LateLine {
  text: string;
  /** The number of line feeds from its start to the end of the file. */
  feedsAfter: number;
}

/** Last line first, without blank ones. */
export function lastLines(file: BundleFile, bytes = endBytes): LateLine[] {
  const lines = readEnd(file, 'last', bytes).split('\n');
  if (file.size > bytes) lines.shift();
  return lines
    .reverse()
    .map((text, feedsAfter) => ({ text: text.replace(/\r$/, ''), feedsAfter }))
    .filter(({ text }) => text.trim() !== '');
}

async function countFeeds(context: CheckContext, file: BundleFile): Promise<number> {
  const counted = context.carry(file, 'line feeds', () => ({ start: 0, feeds: 0 }));
  let { start, feeds } = counted;
  if (start >= file.size) return feeds;
  for await (const chunk of textChunks(file.onDisk!, start, file.size)) {
    for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) feeds++;
    start += chunk.length;
  }
  return Object.assign(counted, { start, feeds }).feeds;
}

export async function quoteLate(context: CheckContext, file: BundleFile, late: LateLine): Promise<Quote> {
  const feeds = await context.remember(file, 'line feeds', () => countFeeds(context, file));
  return { file: file.path, line: feeds + 1 - late.feedsAfter, text: late.text };
}

/** systemd's own remarks say that a unit failed, and the program's say why. */
const aboutTheUnit = /\b(?:systemd|init\.scope)\[\d+\]: |^\s*(?:Active|Process|Main PID|Loaded): |^\W{0,2} ?\S+ - /;

/** The last error that a program wrote before it ended. */
export async function lastError(context: CheckContext, file: BundleFile | undefined): Promise<Quote | undefined> {
  if (!file || file.empty) return undefined;
  const found = await context.remember(file, 'last error', () =>
    Promise.resolve(lastLines(file).find(({ text }) => !aboutTheUnit.test(text) && isErrorLine(parseLine(text)))),
  );
  return found && quoteLate(context, file, found);
}

/** The first of the lines that has a time. */
export function firstTimed<T extends { text: string }>(lines: T[], hint: TimeHint): (T & { time: number }) | undefined {
  for (const line of lines) {
    const { time } = parseLine(line.text, hint);
    if (time !== undefined) return { ...line, time };
  }
  return undefined;
}

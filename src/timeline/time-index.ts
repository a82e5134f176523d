/**
 * Where in each log each stretch of time is. Logs are mostly in order, but reboots, clock steps and pasted pieces
 * break that, and no sampling can rule them out. Line numbers need a pass over the bytes anyway, so that pass notes
 * the earliest and latest time of each block, and a window reads only the blocks that overlap it.
 */
import { isLog, type Bundle, type BundleFile, type DiskText, type Problem } from '../bundle';
import type { TimeHint } from '../logs';
import { alikeLinesIn } from './alike-lines';
import { LineClock } from './line-clock';
import { visitChunks } from './raw-lines';

/** Starts on a line with a time, so an entry and its further lines are in one block. */
export interface Block {
  /** Byte offsets; `to` is exclusive. */
  from: number;
  to: number;
  firstLine: number;
  /** Epoch milliseconds, both included. */
  earliest: number;
  latest: number;
}

export interface IndexedLog {
  file: BundleFile;
  onDisk: DiskText;
  /** The `Host.name`, `installer`, or in a must-gather the pod's name. Absent for a file that belongs to no host. */
  host?: string;
  /** In the order of the file. Empty when no line has a time. */
  blocks: Block[];
  /** The last line with a time. */
  last?: { line: number; time: number };
  /** The first lines in which chrony or etcd speaks of a wrong clock. */
  clockRemarks: { line: number; text: string }[];
}

const blockBytes = 32 * 1024;
/** A leap in time also ends a block, up to a number of blocks that keeps the index small. */
const leapSeconds = 3600;
const maxLeaps = 4096;

type Index = Pick<IndexedLog, 'blocks' | 'last' | 'clockRemarks'>;
const indexes = new WeakMap<BundleFile, { hint: TimeHint; index: Promise<Index> }>();

const maxClockRemarks = 32;

function clockPhrases({ kind, unit, container }: BundleFile): string[] {
  const chrony = kind === 'whole-journal' || kind === 'log' || unit === 'chronyd';
  const etcd = kind === 'log' || container?.startsWith('etcd');
  return [...(chrony ? ['System clock was stepped'] : []), ...(etcd ? ['high clock drift', 'clock difference'] : [])];
}

async function buildIndex(file: BundleFile, onDisk: DiskText, hint: TimeHint): Promise<Index> {
  const { size } = file;
  const phrases = clockPhrases(file);
  const clockRemarks: Index['clockRemarks'] = [];
  const clock = new LineClock(hint);
  const blocks: Block[] = [];
  let block: Block | undefined;
  let line = 0;
  let lastLine = 0;
  let lastSecond = 0;
  let leaps = 0;

  function note(second: number, offset: number): Block {
    const time = second * 1000;
    const leap = Math.abs(second - lastSecond) > leapSeconds && leaps++ < maxLeaps;
    if (!block || leap || offset - block.from >= blockBytes) {
      if (block) block.to = offset;
      block = { from: offset, to: size, firstLine: line, earliest: time, latest: time };
      blocks.push(block);
    }
    if (time < block.earliest) block.earliest = time;
    if (time + 999 > block.latest) block.latest = time + 999;
    lastSecond = second;
    return block;
  }

  await visitChunks(onDisk, { from: 0, to: size }, (lines, offset) => {
    const { length } = lines;
    const said = clockRemarks.length < maxClockRemarks ? phrases.filter((phrase) => lines.includes(phrase)) : [];
    const alike = alikeLinesIn(lines);
    for (let start = 0, next; start < length; start = next) {
      const end = alike.lineEnd(start, length);
      next = end + 1;
      line++;
      for (const phrase of said) {
        if (clockRemarks.length < maxClockRemarks && lines.subarray(start, end).includes(phrase))
          clockRemarks.push({ line, text: lines.toString('utf8', start, end) });
      }
      const second = clock.secondOf(lines, start, end);
      if (second === undefined) continue;
      const limit = Math.min(length, note(second, offset + start).from + blockBytes - offset);
      // The further lines of this second change nothing, up to the end of the block.
      if (clock.stamp.to > 0 && said.length === 0) {
        next = alike.passAlike(start, clock.stamp.from, clock.stamp.to, next, limit, length);
        line += alike.passed.value;
      }
      lastLine = line;
    }
  });
  return { blocks, clockRemarks, last: block && { line: lastLine, time: lastSecond * 1000 } };
}

/** The chart and the timelines share one pass over a file, so none of them may cancel it. */
function indexOf(file: BundleFile, onDisk: DiskText, hint: TimeHint): Promise<Index> {
  const kept = indexes.get(file);
  if (kept?.hint.near === hint.near && kept.hint.zoneMinutes === hint.zoneMinutes) return kept.index;
  const index = buildIndex(file, onDisk, hint);
  indexes.set(file, { hint, index });
  index.catch(() => indexes.delete(file));
  return index;
}

/** The bundle's logs, by path. An index lives as long as its `BundleFile`. */
export async function indexLogs(
  bundle: Bundle,
  signal?: AbortSignal,
): Promise<{ logs: IndexedLog[]; problems: Problem[] }> {
  const hostNames = new Map<string | undefined, string>(bundle.hosts.map((host) => [host.id, host.name]));
  const logs = bundle.files.flatMap((file): IndexedLog[] => {
    if (!isLog(file) || file.empty || file.derivedFrom !== undefined || file.onDisk === undefined) return [];
    const host = file.kind === 'installer-log' ? 'installer' : (file.pod?.split('/')[1] ?? hostNames.get(file.host));
    return [{ file, onDisk: file.onDisk, host, blocks: [], clockRemarks: [] }];
  });
  const problems: Problem[] = [];
  for (const log of logs) {
    try {
      Object.assign(log, await indexOf(log.file, log.onDisk, bundle.time));
    } catch (error) {
      problems.push({ file: log.file.path, message: (error as Error).message });
    }
    signal?.throwIfAborted();
  }
  return { logs, problems: problems.sort((a, b) => (a.file < b.file ? -1 : 1)) };
}

/** One event is often in a bundle several times. */
import { posix } from 'node:path';
import { filterInTurns, groupBy } from '../bundle';
import { byTime, hostOf, type Entry } from './entries';
import type { IndexedLog } from './time-index';

function isJournal(entry: Entry): boolean {
  return entry.parts.formats[0] === 'journal' || entry.parts.formats[0] === 'journal-json';
}

function isBootkube({ log, parts }: Entry): boolean {
  return log.file.unit === 'bootkube' || parts.source?.startsWith('bootkube.') === true;
}

/** Of two entries from different writers or files, with one host, message and time. */
function areOneEvent(a: Entry, b: Entry): boolean {
  // bootkube passes on what its containers print, and podman logs that too.
  if (isBootkube(a) || isBootkube(b)) return true;
  if (a.log === b.log || a.parts.pid !== b.parts.pid) return false;
  // A unit's journal and the whole journal, or one file gathered twice.
  return (isJournal(a) && isJournal(b)) || posix.basename(a.log.file.path) === posix.basename(b.log.file.path);
}

/** The copy to keep is the one in the file that a reader would open. */
function rank({ file }: IndexedLog): number {
  if (file.kind === 'whole-journal') return 3;
  if (file.kind === 'container-log') return 2;
  return file.path.includes('unit-status/') ? 1 : 0;
}

/** The entries kept for one host, second and message, and how many of them each writer has used up. */
interface Alike {
  kept: Entry[];
  writers: { entry: Entry; used: number }[];
}

function writerIn({ writers }: Alike, entry: Entry): Alike['writers'][number] {
  const { log, parts } = entry;
  const known = writers.findLast(
    ({ entry: other }) => other.log === log && other.parts.source === parts.source && other.parts.pid === parts.pid,
  );
  return known ?? writers[writers.push({ entry, used: 0 }) - 1]!;
}

function claimCopy(alike: Alike | undefined, entry: Entry): boolean {
  if (!alike) return false;
  const writer = writerIn(alike, entry);
  const original = alike.kept[writer.used];
  if (!original || !areOneEvent(original, entry)) return false;
  writer.used++;
  return true;
}

/**
 * Keeps one entry for each event, in order of time. A line that one writer really logged three times in a second
 * stays three lines. `pinned` is kept in place of its copies.
 */
export async function withoutCopies(entries: Entry[], pinned?: Entry, signal?: AbortSignal): Promise<Entry[]> {
  const order = (log: IndexedLog): number => (log === pinned?.log ? -1 : rank(log));
  const byLog = [...groupBy(entries, ({ log }) => log)].sort(([a], [b]) => order(a) - order(b));
  const ranked = (pinned ? [pinned] : []).concat(...byLog.map(([, own]) => own.filter((entry) => entry !== pinned)));
  // Keyed in steps, since joining a host to a message would copy the message.
  const byHost = new Map<string, Map<number, Map<string, Alike>>>();
  const isOriginal = (entry: Entry): boolean => {
    const [host, at, { message }] = [hostOf(entry), Math.floor(entry.time / 1000), entry.parts];
    if (!byHost.has(host)) byHost.set(host, new Map());
    const seconds = byHost.get(host)!;
    const alike = seconds.get(at)?.get(message);
    if (claimCopy(alike, entry)) return false;
    // bootkube's two copies may fall either side of a full second.
    for (const beside of [seconds.get(at - 1)?.get(message), seconds.get(at + 1)?.get(message)]) {
      if (beside && (isBootkube(entry) || isBootkube(beside.kept[0]!)) && claimCopy(beside, entry)) return false;
    }
    if (!seconds.has(at)) seconds.set(at, new Map());
    if (alike) writerIn(alike, entry).used = alike.kept.push(entry);
    else seconds.get(at)!.set(message, { kept: [entry], writers: [{ entry, used: 1 }] });
    return true;
  };
  return (await filterInTurns(ranked, isOriginal, signal)).sort(byTime);
}

import { filterInTurns } from '../bundle';
import { repeatKey } from '../logs';
import { hostOf, unitOf, type Entry } from './entries';

/** Lines of a table or of a dump of data look alike without saying anything twice. */
function standsAlone({ parts }: Entry): boolean {
  return /^[^\s{}[\]]|^\[[^\]]/.test(parts.message);
}

/** Counts each message that a unit logs again under its first entry. `pinned` always keeps a line of its own. */
export function foldRepeats(entries: Entry[], pinned?: Entry, signal?: AbortSignal): Promise<Entry[]> {
  const byWriter = new Map<string, Map<string, Entry>>();
  const isFirst = (entry: Entry): boolean => {
    if (!standsAlone(entry)) return true;
    const { level, message, fields } = entry.parts;
    const details = fields ? Object.values(fields) : [];
    const further = [...details, ...entry.more.map(({ text }) => text)];
    const key = repeatKey(further.length === 0 ? message : [message, ...further].join('\n'));
    const writer = `${hostOf(entry)}\n${unitOf(entry)}\n${level}`;
    const firsts = byWriter.get(writer) ?? new Map<string, Entry>();
    byWriter.set(writer, firsts);
    const first = firsts.get(key);
    if (!first || entry === pinned) {
      firsts.set(key, entry);
      return true;
    }
    first.count++;
    first.until = entry.time;
    return false;
  };
  return filterInTurns(entries, isFirst, signal);
}

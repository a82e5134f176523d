import { repeatKey } from '../logs';
import { hostOf, unitOf, type Entry } from './entries';

/** Lines of a table or of a dump of data look alike without saying anything twice. */
function standsAlone({ parts }: Entry): boolean {
  return /^[^\s{}[\]]|^\[[^\]]/.test(parts.message);
}

/** Counts each message that a unit logs again under its first entry. `pinned` always keeps a line of its own. */
export function foldRepeats(entries: Entry[], pinned?: Entry): Entry[] {
  const firsts = new Map<string, Entry>();
  return entries.filter((entry) => {
    if (!standsAlone(entry)) return true;
    const { level, message, fields, formats } = entry.parts;
    // klog's fields are in its message already.
    const details = fields && !formats.includes('klog') ? Object.values(fields) : [];
    const said = repeatKey([message, ...details, ...entry.more.map(({ text }) => text)].join('\n'));
    const key = `${hostOf(entry)}\n${unitOf(entry)}\n${level}\n${said}`;
    const first = firsts.get(key);
    if (!first || entry === pinned) {
      firsts.set(key, entry);
      return true;
    }
    first.count++;
    first.until = entry.time;
    return false;
  });
}

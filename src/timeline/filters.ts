import { InputError, readText, type Bundle } from '../bundle';
import { isAtLeast, isErrorLine, printable } from '../logs';
import { hostOf, unitOf, type Entry } from './entries';
import type { IndexedLog } from './time-index';
import type { TimelineQuery } from './timeline-data';

/** The name that each host gives itself, by `Host.name`, which is often only the address it was gathered under. */
export async function ownNames(bundle: Bundle): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const file of bundle.files) {
    const host = file.path.endsWith('network/hostname.txt') && bundle.hosts.find(({ id }) => id === file.host);
    if (!host || file.onDisk === undefined || file.size > 256) continue;
    const name = printable(await readText(file)).trim();
    if (/^[\w.-]+$/.test(name)) names.set(host.name, name);
  }
  return names;
}

/** A name may be given without its domain. An address must be whole. */
function isCalled(name: string | undefined, wanted: string): boolean {
  const [have, want] = [name?.toLowerCase(), wanted.toLowerCase()];
  return have === want || (/[a-z]/.test(want) && have?.startsWith(`${want}.`) === true);
}

/** The logs that may hold lines of the wanted hosts. */
export function logsOfHosts(logs: IndexedLog[], wanted: string[], names: Map<string, string>): IndexedLog[] {
  if (wanted.length === 0) return logs;
  const isFrom = ({ host, blocks }: IndexedLog, name: string): boolean =>
    host === undefined ? blocks.length > 0 : isCalled(host, name) || isCalled(names.get(host), name);
  const unknown = wanted.find((name) => !logs.some((log) => isFrom(log, name)));
  if (unknown !== undefined) {
    const known = [...new Set(logs.flatMap(({ host }) => host ?? []))].join(', ');
    throw new InputError(printable(`There are no logs of a host "${unknown}". There are logs of: ${known}.`));
  }
  return logs.filter((log) => wanted.some((name) => isFrom(log, name)));
}

/** For the entries of `logsOfHosts`: in a file that belongs to no host, each line names its own. */
export function hostFilter({ hosts = [] }: TimelineQuery): (entry: Entry) => boolean {
  return (entry) =>
    hosts.length === 0 ||
    (entry.log.host !== undefined && entry.log.blocks.length > 0) ||
    hosts.some((name) => isCalled(hostOf(entry), name));
}

export function entryFilter({ units = [], level, text }: TimelineQuery): (entry: Entry) => boolean {
  const wantedUnits = new Set(units.map((unit) => unit.replace(/\.service$/, '')));
  const wantedText = text?.toLowerCase() ?? '';
  const holdsText = (line: string): boolean => line.toLowerCase().includes(wantedText);
  return (entry) => {
    const { parts } = entry;
    if (wantedUnits.size > 0 && !wantedUnits.has(unitOf(entry)) && !wantedUnits.has(parts.source ?? '')) return false;
    if (level && !isAtLeast(parts.level ?? (isErrorLine(parts) ? 'error' : 'info'), level)) return false;
    return !wantedText || [entry.text, parts.message, ...entry.more.map((line) => line.text)].some(holdsText);
  };
}

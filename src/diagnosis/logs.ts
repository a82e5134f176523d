/** Scans the logs, and gives each with its signs of progress and its last lines. */
import { pace, type Bundle, type BundleFile, type Problem } from '../bundle';
import { labelsOf, ownNames, scanFiles } from '../rules';
import type { Catalogue, FileScan, Marker, Names, Phase, ScanOptions, ScanRequest, Section } from '../rules';
import type { ScanCache } from './cache';
import { entryOf, isInstallers, messageOf, type LogEntry } from './entries';

/** The lines that match one marker, or what a check of the state found to be through or working. */
export interface Sign {
  marker: Omit<Marker, 'match'> & Partial<Pick<Marker, 'match'>>;
  target?: string;
  first: LogEntry;
  last: LogEntry;
  byInstaller: boolean;
  /** The `Host.id` of the host that it is about. */
  host?: string;
  /** From a check of the state: a sentence on what works, and the rules that this refutes. */
  says?: string;
  acquits?: string[];
}

/** A whole log or, in the installer's output, one step. */
export interface Log {
  file: BundleFile;
  section: Section;
  /** The file is the installer's output, or has some. */
  inInstallerLog: boolean;
  opens?: Phase | 'run';
  opener?: LogEntry;
  signs: Sign[];
  /** Its last lines. */
  ending: LogEntry[];
  endTime?: number;
  /** Of a unit's journal: whether systemd's last report is of success or of failure, and its line. */
  result?: { ok: boolean; line: number };
  /** It is known to be no excerpt, however short it is. */
  whole?: boolean;
  /** While it is followed: for how many milliseconds nothing has been added, although its writer could be heard. */
  silentFor?: number;
}

/** That the logs are still being written. */
export interface Live {
  /** By the clock that dates the files, in epoch milliseconds. The logs' own clocks may differ from it. */
  now: number;
  /** The `Host.id`s of the hosts whose lines arrive as they are written. On all others, time stands still. */
  heard?: string[];
  /** When following began. Until the installer has a log, a bundle from before then is another install's. */
  since?: number;
}

export interface Reading extends ScanOptions {
  bundle: Bundle;
  catalogue: Catalogue;
  cache: ScanCache;
  whole?: boolean;
  live?: Live;
}

const maxPastedFiles = 20;
const day = 86_400_000;

export function requestFor({ bundle, whole }: Reading, file: BundleFile): ScanRequest {
  const { kind, unit } = file;
  return {
    onDisk: file.onDisk!,
    size: file.size,
    labels: labelsOf(bundle, file),
    hasSteps: kind === 'installer-log' || (kind === 'log' && file.host === undefined),
    hasSpeakers: kind !== 'container-log' && kind !== 'installer-log',
    hasEchoes: unit === 'bootkube' || kind === 'whole-journal' || kind === 'log',
    // Gathering wraps nothing, and what it makes has far more files than anyone puts together by hand.
    mayBeWrapped:
      !whole && kind !== 'whole-journal' && (file.host === undefined || bundle.files.length <= maxPastedFiles),
  };
}

export async function readLogs(reading: Reading, logs: BundleFile[], problems: Problem[]): Promise<Log[]> {
  const { bundle, catalogue, cache, whole, live } = reading;
  const scans = await cache.rememberAll<FileScan>(logs, 'scan', (files) => {
    const requests = files.map((file) => ({
      ...requestFor(reading, file),
      bookmark: cache.carry(file, 'scan', () => ({})),
    }));
    return scanFiles(catalogue, requests, reading);
  });
  const markers = new Map(catalogue.markers.map((marker) => [marker.id, marker]));

  const logsOf = (file: BundleFile, { sections, problem }: FileScan): Log[] => {
    if (problem) problems.push({ file: file.path, message: problem });
    const inInstallerLog = file.kind === 'installer-log' || sections.some(({ opener }) => opener);
    return sections.map((section): Log => {
      const signs = section.tallies
        .filter(({ kind }) => kind === 'marker')
        .map(({ id, target, first, last }): Sign => {
          const marker = markers.get(id) ?? { id };
          const entries = { first: entryOf(bundle, file, first), last: entryOf(bundle, file, last) };
          return {
            marker,
            target,
            ...entries,
            host: file.host,
            byInstaller: isInstallers(entries.last, inInstallerLog),
          };
        });
      const opener = signs.find(({ marker }) => marker.id === section.opener);
      const ending = endingOf(bundle, file, section);
      const endTime = ending.findLast(({ time }) => time !== undefined)?.time;
      return {
        file,
        section,
        inInstallerLog,
        opens: opener?.marker.opens,
        opener: opener?.first,
        signs,
        ending,
        endTime,
        result: file.unit === undefined ? undefined : resultIn(ending),
        whole,
        silentFor: live && silenceOf(file, live),
      };
    });
  };
  const read: Log[][] = [];
  for (const [index, file] of logs.entries()) {
    read.push(logsOf(file, scans[index]!));
    await pace();
  }
  return read.flat();
}

/** Parsing the last lines of every log would be a third of an update in which few have changed. */
const endings = new WeakMap<Section, { file: BundleFile; hint: string; entries: LogEntry[] }>();

function endingOf(bundle: Bundle, file: BundleFile, section: Section): LogEntry[] {
  // The hint moves with each new line, and only gives the year.
  const hint = `${Math.floor(bundle.time.near / day)} ${bundle.time.zoneMinutes}`;
  const known = endings.get(section);
  if (known?.file === file && known.hint === hint) return known.entries;
  const entries = section.ending.map((hit) => entryOf(bundle, file, hit));
  endings.set(section, { file, hint, entries });
  return entries;
}

function silenceOf({ host, modifiedAt }: BundleFile, { now, heard = [] }: Live): number {
  return modifiedAt !== undefined && (host === undefined || heard.includes(host)) ? Math.max(0, now - modifiedAt) : 0;
}

/** A unit that is killed was stopped on purpose, as for the reboot after the first OS update. */
function resultIn(ending: LogEntry[]): Log['result'] {
  const reports = ending.filter(({ parts }) => /^(?:systemd|init\.scope)$/.test(parts.source ?? ''));
  const last = reports.findLast(({ parts }) => !parts.message.includes('Consumed'));
  if (last?.parts.message.startsWith('Finished ')) return { ok: true, line: last.line };
  const failed = last && /^Failed to start |Failed with result '(?!signal)/.test(last.parts.message);
  return failed ? { ok: false, line: last.line } : undefined;
}

/** What its marker captures in its last line. */
export function namesOf({ marker, last }: Sign): Names {
  return marker.match ? ownNames({ ...marker, match: marker.match }, messageOf(last)) : {};
}

/** The first line of the log that gives this signal. */
export function signalled({ signs }: Log, signal: Marker['signal']): LogEntry | undefined {
  return signs
    .filter(({ marker }) => marker.signal === signal)
    .map(({ first }) => first)
    .sort((a, b) => a.line - b.line)[0];
}

/** One pass over an install's logs, which counts lines by shape and keeps none of their text. */
import { eachLine, isLog, isTurnOver, nextTurn, type Bundle, type BundleFile } from '../bundle';
import type { Analysis } from '../diagnosis';
import { isErrorLine, parseLine, type LogLine } from '../logs';
import { maskerFor, printerFor, type Print } from './masking';

/** An install's logs, and all that is taken from its analysis: which lines are its own, and its name. */
export interface Logs {
  bundle: Bundle;
  judged?: Bundle;
  analysis: Pick<Analysis, 'environment' | 'earlierAttempts' | 'milestones'>;
}

export interface Spot {
  file: BundleFile;
  line: number;
  time?: number;
}

export type Severity = 'error' | 'warning' | 'other';

/** The lines of one shape on one host. */
export interface Tally {
  shape: number;
  writer: string;
  severity: Severity;
  /** What `Survey.weigh` gave for its first line. */
  weight: number;
  /** A host's whole journal repeats the journals of its units, so its lines are counted apart. */
  inWholeJournal: number;
  elsewhere: number;
  /** In how many different minutes it was written, up to `steadyMinutes`. */
  minutes: number[];
  first: Spot;
  last: Spot;
  lastPid?: number;
}

export interface Survey {
  /** Sees every line. The lines for which it gives a number are tallied. */
  weigh: (print: Print, severity: Severity, writer: string) => number | undefined;
  /** The most tallies to hold at a time. */
  capacity: number;
  signal?: AbortSignal;
}

export interface Surveyed {
  tallies: Tally[];
  /** Tallies were given up for lack of room. */
  overflowed: boolean;
  /** When the logs of each host end, by `BundleFile.host`. */
  hostEnds: Map<string | undefined, number>;
  lineCounts: Map<BundleFile, number>;
}

export const steadyMinutes = 10;

/** The logs of the install that was judged, each once, and without what gathering wrote afterwards. */
export function comparedLogs({ bundle, judged = bundle }: Logs): BundleFile[] {
  const logs = judged.files.filter((file) => isLog(file) && !file.empty && !file.derivedFrom);
  const hasOriginal = logs.some(({ kind, root }) => kind === 'installer-log' && !root);
  return logs.filter(({ kind, root }) => kind !== 'gather-log' && !(kind === 'installer-log' && root && hasOriginal));
}

export function countOf({ inWholeJournal, elsewhere }: Tally): number {
  return Math.max(inWholeJournal, elsewhere);
}

export async function survey(context: Logs, { weigh, capacity, signal }: Survey): Promise<Surveyed> {
  const bundle: Bundle = context.judged ?? context.bundle;
  const printOf = printerFor(maskerFor(bundle, context.analysis.environment.clusterDomain));
  const byHost = new Map<string | undefined, Map<number, Tally>>();
  const found: Omit<Surveyed, 'tallies'> = { overflowed: false, hostEnds: new Map(), lineCounts: new Map() };
  const all = (): Tally[] => [...byHost.values()].flatMap((tallies) => [...tallies.values()]);
  let held = 0;

  // Whole journals come last, so that a line is quoted from the log of its own unit where there is one.
  const isWhole = ({ kind }: BundleFile): number => Number(kind === 'whole-journal');
  for (const file of comparedLogs(context).sort((a, b) => isWhole(a) - isWhole(b))) {
    const tallies = byHost.get(file.host) ?? new Map<number, Tally>();
    byHost.set(file.host, tallies);
    const isEarlier = earlierAttemptsIn(file, context.analysis);
    let time: number | undefined;
    for await (const batch of eachLine(file, signal)) {
      for (const { line, text } of batch) {
        if (isTurnOver()) await nextTurn(signal);
        const parts = parseLine(text, bundle.time);
        time = parts.time ?? time;
        // The journal's own remarks, such as `-- Reboot --`.
        if (text.startsWith('-- ') || isEarlier(line, time)) continue;
        const print = printOf(parts);
        if (!print) continue;
        const [severity, writer] = [severityOf(parts), writerOf(file, parts)];
        const weight = weigh(print, severity, writer);
        if (weight === undefined) continue;
        const spot = { file, line, time };
        let tally = tallies.get(print.whole);
        if (!tally) {
          if (held >= capacity) {
            found.overflowed = true;
            for (const { first, shape } of weakerHalf(all())) if (byHost.get(first.file.host)!.delete(shape)) held--;
          }
          tally = {
            shape: print.whole,
            // A copy, since a part of a string keeps the whole line in memory.
            writer: structuredClone(writer),
            ...{ severity, weight, inWholeJournal: 0, elsewhere: 0, minutes: [], first: spot, last: spot },
          };
          tallies.set(print.whole, tally);
          held++;
        }
        add(tally, spot, parts);
      }
      found.lineCounts.set(file, batch.at(-1)!.line);
    }
    if (time !== undefined) found.hostEnds.set(file.host, Math.max(time, found.hostEnds.get(file.host) ?? time));
  }
  return { ...found, tallies: all() };
}

function add(tally: Tally, spot: Spot, { pid }: LogLine): void {
  const { first, last, minutes, lastPid } = tally;
  // bootkube's containers write to the script's output and to the journal, so the journal has their lines twice.
  const isEcho = lastPid !== undefined && pid !== lastPid && last.file === spot.file && last.time === spot.time;
  tally.lastPid = isEcho ? undefined : pid;
  if (isEcho) return;
  tally[spot.file.kind === 'whole-journal' ? 'inWholeJournal' : 'elsewhere']++;
  if (spot.file === last.file || (spot.time ?? -Infinity) > (last.time ?? -Infinity)) tally.last = spot;
  if (spot.file !== first.file && (spot.time ?? Infinity) < (first.time ?? Infinity)) tally.first = spot;
  if (spot.time === undefined || minutes.length >= steadyMinutes) return;
  const minute = Math.floor(spot.time / 60_000);
  if (!minutes.includes(minute)) minutes.push(minute);
}

function weakerHalf(tallies: Tally[]): Tally[] {
  const strength = (tally: Tally): number => (tally.severity === 'other' ? 0 : 1000) + Math.min(countOf(tally), 999);
  return tallies.sort((a, b) => strength(a) - strength(b)).slice(0, Math.ceil(tallies.length / 2));
}

/** Programs report errors at every level, and the installer reports most of them as debug lines. */
function severityOf(parts: LogLine): Severity {
  if (isErrorLine(parts)) return 'error';
  const soundsBad = parts.level !== undefined && isErrorLine({ formats: parts.formats, message: parts.message });
  return parts.level === 'warning' || soundsBad ? 'warning' : 'other';
}

function writerOf({ kind, unit, container, host }: BundleFile, { source, formats: [format] }: LogLine): string {
  const isPasted = kind === 'log' && host === undefined && (format === 'console' || format === 'logrus');
  if (kind === 'installer-log' || isPasted) return 'installer';
  return container ?? unit ?? source?.replace(/\.service$/, '') ?? (kind === 'serial' ? 'console' : 'log');
}

/** An install that worked at the second try has the first one's errors in its log, and they must not pass for normal. */
function earlierAttemptsIn(
  { path }: BundleFile,
  { earlierAttempts, milestones }: Logs['analysis'],
): (line: number, time?: number) => boolean {
  const latest = earlierAttempts.findLast(({ start }) => start.file === path);
  if (!latest) return () => false;
  const ended = Date.parse(latest.endedAt ?? '');
  const begins = milestones.find(({ evidence }) => evidence.file === path)?.evidence.line;
  return (line, time) => {
    if (line >= (begins ?? Infinity)) return false;
    return time === undefined || Number.isNaN(ended) ? line < (begins ?? latest.start.line) : time <= ended;
  };
}

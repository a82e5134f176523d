/** Errors that no rule knows still say something: who wrote them, and what failed right after. */
import type { Bundle, BundleFile } from '../bundle';
import { isErrorLine } from '../logs';
import { labelsOf, matcherFor, readTail, ruleOfArea, type Catalogue } from '../rules';
import type { Complaint } from './complaints';
import { entryOf, messageOf, type LogEntry } from './entries';
import type { Facts } from './facts';
import { hasItsStart, isWhole, type Standing } from './judge/standing';
import { thresholds } from './judge/thresholds';
import type { Log, Reading } from './logs';

function isSystemd({ parts }: LogEntry): boolean {
  return /^(?:systemd|init\.scope)$/.test(parts.source ?? '') || /^(?:\S+ )?systemd\[\d+\]: /.test(parts.message);
}

/** Not what the program itself said: systemd's reports, and a script's trace of its commands. */
function isPlumbing(entry: LogEntry): boolean {
  return isSystemd(entry) || /^(?:\S+\[\d+\]: )?\++ |^\W*(?:exit status \d+)?$/.test(entry.parts.message);
}

function isUnknownError(bundle: Bundle, catalogue: Catalogue, file: BundleFile, entry: LogEntry): boolean {
  if (!isErrorLine(entry.parts)) return false;
  const { best, markers } = matcherFor(catalogue).match(messageOf(entry), labelsOf(bundle, file));
  return !best && markers.length === 0;
}

/** The unknown error that a log ends on. */
function unknownEnding({ bundle, catalogue }: Facts, { file, ending }: Log): LogEntry | undefined {
  const last = ending.findLast((entry) => !isPlumbing(entry));
  if (!last || file.kind === 'gather-log' || !isUnknownError(bundle, catalogue, file, last)) return undefined;
  // systemd goes on to say so when the program then ended well.
  const endedWell = ending.some(
    ({ line, text }) => line > last.line && /Finished |Succeeded|Deactivated successfully/.test(text),
  );
  return endedWell ? undefined : last;
}

/** In a whole log, where any line may be the last, only a job that logs nothing else any more. */
export function endsOnUnknownError(standing: Standing): boolean {
  const { facts, bootstrapped } = standing;
  const latest = facts.steps.at(-1);
  const counts = (log: Log, { parts }: LogEntry): boolean => {
    if (log.inInstallerLog) {
      const isInPassing = parts.level === 'debug' || parts.formats[0] === 'klog';
      return log === latest?.log && !latest.cancelled && !(standing.wait && isInPassing);
    }
    const isJob = facts.model.ofUnit(log.file.unit)?.job === true;
    return (
      !(isWhole(standing, log) || hasItsStart(log)) ||
      (isJob && (log.result?.ok === false || log.ending.every((each) => isErrorLine(each.parts))))
    );
  };
  return (
    !bootstrapped &&
    facts.logs.some((log) => log.ending.at(-1) && counts(log, log.ending.at(-1)!) && unknownEnding(facts, log))
  );
}

/** A log that ends on an unknown error names the area of the program that wrote it. */
export function areaComplaints(facts: Facts, log: Log): Complaint[] {
  const { model, catalogue } = facts;
  const last = unknownEnding(facts, log);
  if (!last) return [];
  const { source = /^([\w.-]+)\[\d+\]: /.exec(last.parts.message)?.[1], level } = last.parts;
  const { container, unit, host } = log.file;
  const program = model.ofUnit(source) ? source : (container ?? unit);
  const writer = program === container ? model.ofContainer(container) : model.ofUnit(program);
  const isDying = level !== 'error' && (source ?? program) === program;
  if (!program || !writer || model.isController(container) || (writer.chatty && !isDying)) return [];
  const id = ruleOfArea(writer, 'unknown-error');
  const rule = catalogue.rules.find((each) => each.id === id);
  const place = { host, count: 1, first: last, last, log, speaker: writer.id, byInstaller: false };
  return rule ? [{ ...place, rule, guessed: { program } }] : [];
}

export interface LastWords {
  /** Nearest first. */
  entries: LogEntry[];
  /** Whether they say more than the line that follows them. */
  lead: boolean;
}

/** The unknown errors just before a line that only says that something failed. They are why it did. */
export async function lastWords(reading: Reading, { log, rule }: Complaint, entry: LogEntry): Promise<LastWords> {
  const { bundle, catalogue, cache } = reading;
  const { offset } = entry;
  // The installer lists the operators' conditions before it gives up on a wait, and those are not its reason.
  const afterWait = log?.inInstallerLog && rule.phase !== 'config' && rule.phase !== 'infrastructure';
  if (!log || afterWait || offset === undefined || rule.kind !== 'symptom' || (rule.transient && !isSystemd(entry)))
    return { entries: [], lead: false };
  const { file, section } = log;
  const before = await cache.remember(file, `before ${offset}`, () => {
    const hits = readTail(file.onDisk!, { start: section.start, end: offset, lastLine: entry.line - 1 }, 32 * 1024);
    return Promise.resolve(hits.map((hit) => entryOf(bundle, file, hit)));
  });
  const unknown = before
    .filter((each) => !isPlumbing(each))
    .slice(-thresholds.reasonLines)
    .filter(({ time }) => !((entry.parts.time ?? NaN) - (time ?? NaN) > thresholds.reasonTime))
    .filter((each) => isUnknownError(bundle, catalogue, file, each));
  return { entries: unknown.reverse().slice(0, 2), lead: rule.generic === true || isSystemd(entry) };
}

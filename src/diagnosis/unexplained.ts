/** The errors that no rule explains and that were still there when their log ended. */
import { groupBy, type BundleFile } from '../bundle';
import { isErrorLine } from '../logs';
import {
  comparePhases,
  fragmentsOf,
  labelsOf,
  matcherFor,
  plainText,
  readTail,
  scanFiles,
  shapeOf,
  shortestLiteral,
} from '../rules';
import type { Catalogue, FileScan, ScanRequest } from '../rules';
import type { UnexplainedError } from './analysis';
import { countOnce, distinctEvidence, hostsAndTimes } from './findings';
import { entryOf, type LogEntry } from './entries';
import type { Judgement } from './judge';
import { proofOfJob } from './judge/progress-made';
import { isWhole } from './judge/standing';
import { requestFor, type Reading, type Log } from './logs';

const tailBytes = 96 * 1024;
const tailMilliseconds = 10 * 60_000;
const maxShapes = 12;

interface Group {
  log: Log;
  shape: string;
  count: number;
  first: LogEntry;
  last: LogEntry;
}

/** The ends of the logs give the shapes. Only those are then counted in the whole files, so memory stays flat. */
export async function unexplainedErrors(reading: Reading, judgement: Judgement): Promise<UnexplainedError[]> {
  const atEnds: Group[] = [];
  const { logs, steps, model } = judgement.facts;
  const isOver = (log: Log): boolean =>
    log.file.kind === 'gather-log' || steps.some((step) => step.log === log && step.passed);
  /** A whole log has the routine errors of every program on its host, and a container's ends when it is replaced. */
  const matters = (log: Log, { text, time, parts }: LogEntry): boolean => {
    const { container, unit, host } = log.file;
    if (log.inInstallerLog || !isWhole(judgement, log)) return true;
    const speaker = container === undefined ? model.speakerIn(plainText(text)) : undefined;
    const writer = speaker ? model.withId(speaker) : (model.ofContainer(container) ?? model.ofUnit(unit));
    if (!writer || model.isController(container)) return host === undefined && parts.source === undefined;
    const isRecent = !((judgement.hostEnds.get(host) ?? NaN) - (time ?? NaN) > tailMilliseconds);
    const isDone = writer.job && proofOfJob(judgement.facts, writer, host) && writer.id !== 'bootkube';
    return isRecent && !isDone && comparePhases(writer.phase, judgement.goal) <= 0;
  };
  for (const log of logs.filter((each) => !isOver(each))) {
    const what = `unexplained ${log.section.start}`;
    const groups = await reading.cache.remember(log.file, what, () => Promise.resolve(groupsAtEnd(reading, log)));
    // Copies, because counting in the whole files changes them and the cache keeps the originals.
    atEnds.push(...groups.filter(({ last }) => matters(log, last)).map((group) => ({ ...group, log })));
  }
  const byShape = groupBy(atEnds, ({ shape }) => shape);
  const fatal = (groups: Group[]): number => Number(groups.some(({ last }) => last.parts.level === 'fatal'));
  const total = (groups: Group[]): number => countOnce(groups.map(({ last, count }) => ({ file: last.file, count })));
  const leading = (lists: Group[][]): Group[][] => lists.sort((a, b) => fatal(b) - fatal(a) || total(b) - total(a));
  const chosen = leading([...byShape.values()]).slice(0, maxShapes);
  await countInWholeFiles(reading, chosen.flat());

  return leading(chosen).map((groups) => ({
    shape: groups[0]!.shape,
    count: total(groups),
    ...hostsAndTimes(reading.bundle, groups),
    evidence: distinctEvidence(reading.bundle, [...groups.map(({ last }) => last), groups[0]!.first]).slice(0, 5),
  }));
}

function groupsAtEnd({ bundle, catalogue }: Reading, log: Log): Group[] {
  const { file, section, endTime = 0 } = log;
  const labels = labelsOf(bundle, file);
  const groups = new Map<string, Group>();
  for (const hit of readTail(file.onDisk!, section, tailBytes)) {
    const entry = entryOf(bundle, file, hit);
    if (!isErrorLine(entry.parts)) continue;
    const { best } = matcherFor(catalogue).match(hit.text, labels);
    // A rule that only says "this failed" leaves the rest of the line unexplained.
    if (best && !(best.rule.kind === 'symptom' && best.rule.generic && entry.parts.level === 'fatal')) continue;
    const shape = shapeOf(plainText(entry.parts.message));
    if (!/[a-z]{3}/.test(shape.toLowerCase().replace(best?.fragment ?? '', ''))) continue;
    const known = groups.get(shape);
    groups.set(shape, { log, shape, count: (known?.count ?? 0) + 1, first: known?.first ?? entry, last: entry });
  }
  return [...groups.values()].filter(({ last }) => Math.abs(endTime - (last.time ?? endTime)) <= tailMilliseconds);
}

/** Scans for the shapes as if they were markers, which also counts a line that bootkube logged twice once. */
async function countInWholeFiles(reading: Reading, groups: Group[]): Promise<void> {
  const searchable = (shape: string): boolean =>
    fragmentsOf(shape).some((run) => !run.includes("'") && run.length >= shortestLiteral);
  const shapes = [...new Set(groups.map(({ shape }) => shape))].filter(searchable).sort();
  const markers = shapes.map((shape) => ({ id: shape, match: [{ all: fragmentsOf(shape).slice(0, 6) }] }));
  const catalogue: Catalogue = { rules: [], activities: [], faults: [], markers, components: [] };
  // A step of the installer is short, and its file also holds other attempts.
  const countable = groups.filter(({ log, shape }) => !log.inInstallerLog && shapes.includes(shape));
  const files = [...new Set(countable.map(({ log }) => log.file))];
  const what = `shapes ${shapes.join('\n')}`;
  const bookmarkOf = (file: BundleFile): ScanRequest['bookmark'] => {
    const last = reading.cache.carry(file, 'shapes', () => ({ what, bookmark: {} }));
    if (last && last.what !== what) Object.assign(last, { what, bookmark: {} });
    return last?.bookmark;
  };
  const scans = await reading.cache.rememberAll<FileScan>(files, what, (missing) => {
    const requests = missing.map((file) => ({
      ...requestFor(reading, file),
      bookmark: bookmarkOf(file),
      hasSteps: false,
      mayBeWrapped: false,
    }));
    return scanFiles(catalogue, requests, { ...reading, onProgress: undefined });
  });
  for (const group of countable) {
    const { file } = group.log;
    const tally = scans[files.indexOf(file)]!.sections[0]?.tallies.find(({ id }) => id === group.shape);
    if (tally) Object.assign(group, { count: tally.count, first: entryOf(reading.bundle, file, tally.first) });
  }
}

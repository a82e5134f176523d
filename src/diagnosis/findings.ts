/** Groups judged complaints into the findings that the user sees. */
import { groupBy, type Bundle } from '../bundle';
import { namesIn, word, type Match, type Names, type Phase, type Situation } from '../rules';
import type { Advice, Environment, Evidence, Finding, Role } from './analysis';
import type { Judged } from './judge';
import type { Placed } from './judge/place';
import type { Complaint } from './complaints';
import { evidenceOf, hostName, isoTime, markedText, messageOf, type LogEntry } from './entries';

export interface Setting {
  bundle: Bundle;
  environment: Environment;
  isInstalled?: boolean;
}

/** What a rule's texts are filled with: the names in the line and, failing those, the ones that the bundle gives. */
export function situationOf(
  { bundle, environment, isInstalled }: Setting,
  match: Omit<Match, 'fragment'>,
  entry: LogEntry,
  given?: Names,
  phase?: Phase,
): Situation {
  const { rule, fault, activity } = match;
  const around = {
    cluster: environment.clusterDomain,
    node: hostName(bundle, entry) ?? entry.parts.host,
    unit: entry.file.unit,
    container: entry.file.container,
  };
  const names = {
    ...Object.fromEntries(Object.entries(around).filter(([, value]) => value)),
    ...namesIn(rule, messageOf(entry), markedText(entry)),
    ...given,
  } as Names;
  return { ...environment, names, fault, activity, phase, isInstalled };
}

export function adviceFor(...given: Parameters<typeof situationOf>): Advice {
  const { rule } = given[1];
  const { title, explanation, nextSteps, docs } = word(rule, situationOf(...given));
  return { rule: rule.id, category: rule.category, title, explanation, nextSteps, docs };
}

/** Of an error that is retried the last line counts, and of any other the first. */
export function entriesOf({ first, last, fault, rule, state }: Complaint): LogEntry[] {
  return [...(fault || rule.transient ? [last, first] : [first, last]), ...(state?.more ?? [])];
}

export function adviceOf(setting: Setting, complaint: Placed): Advice {
  return adviceFor(
    setting,
    complaint,
    entriesOf(complaint)[0]!,
    complaint.state?.names ?? complaint.guessed,
    complaint.phase,
  );
}

/** Each line once, and each folded message once, in the order given. */
export function distinctEvidence(bundle: Bundle, entries: LogEntry[]): Evidence[] {
  const places = new Map<string, LogEntry>();
  for (const entry of entries) {
    const place = `${entry.line} ${entry.file.path}`;
    const isSameMessage = ({ file, line, unfolded }: LogEntry): boolean =>
      unfolded === entry.unfolded && file === entry.file && Math.abs(line - entry.line) * 40 <= unfolded!.length;
    if (!places.has(place) && !(entry.unfolded && [...places.values()].some(isSameMessage))) places.set(place, entry);
  }
  return [...places.values()].map((entry) => evidenceOf(bundle, entry));
}

/** Where, and from when to when, some stretches of lines were seen. */
export function hostsAndTimes(
  bundle: Bundle,
  seen: { first: LogEntry; last: LogEntry }[],
): Pick<Finding, 'hosts' | 'firstTime' | 'lastTime'> {
  const times = seen.flatMap(({ first, last }) => [first.time ?? [], last.time ?? []].flat()).sort((a, b) => a - b);
  return {
    hosts: [...new Set(seen.flatMap(({ last }) => hostName(bundle, last) ?? []))].sort(),
    firstTime: isoTime(times[0]),
    lastTime: isoTime(times.at(-1)),
  };
}

const roleOrder: Role[] = ['cause', 'symptom', 'recovered', 'noise'];

/** Keeps the order of `judged` within each role. */
export function findingsOf(setting: Setting, judged: Judged[]): Finding[] {
  const groups = groupBy(judged, ({ role, complaint }) => `${role} ${complaint.rule.id} ${complaint.target}`);
  return [...groups.values()]
    .map((group) => findingOf(setting, group))
    .sort((a, b) => roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role));
}

function findingOf(setting: Setting, group: Judged[]): Finding {
  const { role, why, explainedBy, complaint } = group[0]!;
  const complaints = group.map((each) => each.complaint);
  const files = new Map<string, Finding['files'][number]>();
  for (const { first, last, count } of complaints) {
    const known = files.get(last.file.path);
    files.set(last.file.path, {
      file: last.file.path,
      count: count + (known?.count ?? 0),
      firstLine: Math.min(first.line, known?.firstLine ?? first.line),
      lastLine: Math.max(last.line, known?.lastLine ?? last.line),
    });
  }
  const entries = complaints.map(entriesOf);
  return {
    ...adviceOf(setting, complaint),
    target: complaint.target,
    component: complaint.about.id,
    role,
    reason: why.at(-1)!.answer,
    why,
    phase: complaint.phase,
    count: countOnce(complaints.map(({ last, count }) => ({ file: last.file, count }))),
    evidence: distinctEvidence(setting.bundle, [...entries.map(([lead]) => lead!), ...entries.flat()]),
    files: [...files.values()],
    ...hostsAndTimes(setting.bundle, complaints),
    explainedBy: explainedBy?.rule.id,
  };
}

/**
 * A host's whole journal repeats its units' journals, and `unit-status/` repeats those of the failed units.
 * The copy that has the most is the one that is counted.
 */
export function countOnce(counts: { file: LogEntry['file']; count: number }[]): number {
  const total = (list: typeof counts): number => list.reduce((sum, { count }) => sum + count, 0);
  const split = (list: typeof counts, by: (file: LogEntry['file']) => unknown): (typeof counts)[] => [
    ...groupBy(list, ({ file }) => by(file)).values(),
  ];
  const fullestCopy = (list: typeof counts): number => Math.max(0, ...split(list, ({ path }) => path).map(total));

  let sum = 0;
  for (const ofHost of split(counts, ({ host }) => host)) {
    const whole = ofHost.filter(({ file }) => file.kind === 'whole-journal');
    const ofUnits = ofHost.filter(({ file }) => file.kind === 'journal' || file.kind === 'unit-status');
    const inUnits = split(ofUnits, ({ unit, path }) => unit ?? path).reduce(
      (all, copies) => all + fullestCopy(copies),
      0,
    );
    sum += Math.max(fullestCopy(whole), inUnits) + total(ofHost) - total(whole) - total(ofUnits);
  }
  return sum;
}

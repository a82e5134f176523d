/** Groups judged sightings into the findings that the user sees. */
import { groupBy, type Bundle } from '../bundle';
import { namesIn, word, type Match, type Names } from '../rules';
import type { Advice, Environment, Evidence, Finding, Role } from './analysis';
import type { Judged } from './judgement';
import type { Sighting } from './sightings';
import { evidenceOf, hostName, isoTime, markedText, messageOf, type Spot } from './spots';

export interface Setting {
  bundle: Bundle;
  environment: Environment;
}

/** The rule's texts, with the names in the line and, failing those, the ones that the bundle gives. */
export function adviceFor(
  { bundle, environment }: Setting,
  match: Omit<Match, 'fragment'>,
  spot: Spot,
  given?: Names,
): Advice {
  const { rule, fault, activity } = match;
  const around = {
    cluster: environment.clusterDomain,
    node: hostName(bundle, spot) ?? spot.parts.host,
    unit: spot.file.unit,
    container: spot.file.container,
  };
  const names = {
    ...Object.fromEntries(Object.entries(around).filter(([, value]) => value)),
    ...namesIn(rule, messageOf(spot), markedText(spot)),
    ...given,
  } as Names;
  const wording = word(rule, { names, fault, activity, platform: environment.platform });
  return { rule: rule.id, category: rule.category, ...wording, docs: rule.docs };
}

/** Of an error that is retried the last line counts, and of any other the first. */
export function spotsOf({ first, last, fault, rule, state }: Sighting): Spot[] {
  return [...(fault || rule.transient ? [last, first] : [first, last]), ...(state?.more ?? [])];
}

export function adviceOf(setting: Setting, sighting: Sighting): Advice {
  return adviceFor(setting, sighting, spotsOf(sighting)[0]!, sighting.state?.names ?? sighting.guessed);
}

/** Each line once, in the order given. */
export function distinctEvidence(bundle: Bundle, spots: Spot[]): Evidence[] {
  const places = new Map<string, Spot>();
  for (const spot of spots) {
    const place = `${spot.line} ${spot.file.path}`;
    if (!places.has(place)) places.set(place, spot);
  }
  return [...places.values()].map((spot) => evidenceOf(bundle, spot));
}

/** Where, and from when to when, some stretches of lines were seen. */
export function hostsAndTimes(
  bundle: Bundle,
  seen: { first: Spot; last: Spot }[],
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
  const groups = groupBy(judged, ({ role, sighting }) => `${role} ${sighting.rule.id}`);
  return [...groups.values()]
    .map((group) => findingOf(setting, group))
    .sort((a, b) => roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role));
}

function findingOf(setting: Setting, group: Judged[]): Finding {
  const { role, reason, phase, explainedBy, sighting } = group[0]!;
  const sightings = group.map((each) => each.sighting);
  const files = new Map<string, Finding['files'][number]>();
  for (const { first, last, count } of sightings) {
    const known = files.get(last.file.path);
    files.set(last.file.path, {
      file: last.file.path,
      count: count + (known?.count ?? 0),
      firstLine: Math.min(first.line, known?.firstLine ?? first.line),
      lastLine: Math.max(last.line, known?.lastLine ?? last.line),
    });
  }
  const spots = sightings.map(spotsOf);
  return {
    ...adviceOf(setting, sighting),
    role,
    reason,
    phase,
    count: countOnce(sightings.map(({ last, count }) => ({ file: last.file, count }))),
    evidence: distinctEvidence(setting.bundle, [...spots.map(([lead]) => lead!), ...spots.flat()]),
    files: [...files.values()],
    ...hostsAndTimes(setting.bundle, sightings),
    explainedBy,
  };
}

/**
 * A host's whole journal repeats its units' journals, and `unit-status/` repeats those of the failed units.
 * The copy that has the most is the one that is counted.
 */
export function countOnce(counts: { file: Spot['file']; count: number }[]): number {
  const total = (list: typeof counts): number => list.reduce((sum, { count }) => sum + count, 0);
  const split = (list: typeof counts, by: (file: Spot['file']) => unknown): (typeof counts)[] => [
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

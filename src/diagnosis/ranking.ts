/** Orders the sightings that still stand, the most likely root cause first. */
import { isAtLeast } from '../logs';
import { comparePhases, phaseTitles, type Phase } from '../rules';
import { isMomentary } from './lasting';
import { isAside, isFromLateContainer, isOverheard, isSystemChatter } from './placing';
import type { Sighting } from './sightings';

/** A sighting that no milestone has cleared. */
export interface Suspect extends Sighting {
  phase: Phase;
  /** Says when it stopped, if it did so before the end. */
  stopped?: string;
  /** The number of files in which its rule stands. */
  witnesses: number;
  /** It is about the operators, which cannot work before bootstrap is through, and bootstrap failed. */
  premature: boolean;
  /** The phase that its rule names is known to be through or, for a container, the installer has left it behind. */
  afterOwnPhase: boolean;
  explainedBy?: Suspect;
}

/** How much a suspect can explain, from the most to the least. */
export const weights = { decisive: 0, suggestive: 1, faded: 2, wrapper: 3, background: 4 } as const;

/** Whether the installer gave it as its reason for stopping. */
export function isParting({ step, last, byInstaller }: Sighting): boolean {
  return (
    byInstaller && ((step?.failure && last.line >= step.failure.line) || isAtLeast(last.parts.level ?? 'info', 'error'))
  );
}

/** A container logged it and carried on, as it does in healthy installs. */
export function isContainerWaiting({ rule, last }: Sighting): boolean {
  const waiting = rule.transient === true || (rule.kind === 'symptom' && rule.phase === 'operators');
  return waiting && last.file.kind === 'container-log' && last.parts.level !== 'fatal';
}

export function weightOf(suspect: Suspect): number {
  const { rule, stopped, fault, premature } = suspect;
  if (premature || isOverheard(suspect)) return weights.background;
  if (rule.kind === 'symptom') {
    if (rule.generic) return rule.transient || isAside(suspect) ? weights.background : weights.wrapper;
    // Once its own phase is through, a sign of waiting comes and goes with every restart.
    const belated = rule.transient && suspect.afterOwnPhase;
    const incidental =
      rule.transient && (isSystemChatter(suspect) || isFromLateContainer(suspect) || isMomentary(suspect));
    return stopped || belated || incidental || suspect.guessed || isAside(suspect) ? weights.faded : weights.suggestive;
  }
  // Operators start before what they need is there. What really holds one up is in the conditions that it reports.
  if (isFromLateContainer(suspect) && !(rule.transient && rule.generic)) return weights.faded;
  if (rule.transient) {
    if (rule.generic || isAside(suspect)) return isParting(suspect) ? weights.faded : weights.background;
    return isMomentary(suspect) ? weights.faded : weights.suggestive;
  }
  // What is retried shows itself for as long as it is true. A crash or a full disk need not.
  if (stopped) return fault?.reached || rule.generic ? weights.faded : weights.suggestive;
  return isAside(suspect) ? weights.suggestive : weights.decisive;
}

interface Criterion {
  /** Lower comes first. */
  key(suspect: Suspect): number;
  reason(winner: Suspect, loser: Suspect): string;
}

const criteria: Criterion[] = [
  {
    key: ({ phase }) => Number(phase === 'gather'),
    reason: () => 'A failure to gather logs does not stop an install.',
  },
  {
    key: ({ explainedBy }) => Number(explainedBy !== undefined),
    reason: () => 'The other is known to follow from a failure like this one.',
  },
  {
    key: weightOf,
    reason(_, loser) {
      const { rule, stopped, premature } = loser;
      if (isOverheard(loser)) return 'Nothing shows that the install needs the call that failed in the other.';
      if (isFromLateContainer(loser) && !premature)
        return 'The other is from an operator, which tries until it succeeds.';
      if (premature) return 'The other cannot work until bootstrap has finished.';
      if (stopped) return `The other did not last. ${stopped}`;
      if (rule.kind === 'symptom') return 'The other says that something failed, but not why.';
      return rule.transient
        ? 'The other is also seen in healthy installs while they wait.'
        : 'The other was seen only while gathering logs.';
    },
  },
  {
    key: ({ phase }) => comparePhases(phase, 'config'),
    reason: (winner, loser) =>
      `It blocks an earlier phase (${phaseTitles[winner.phase]}) than the other (${phaseTitles[loser.phase]}).`,
  },
  { key: ({ rule }) => Number(rule.teamFile === undefined), reason: () => "It comes from your team's rules." },
  {
    key: ({ rule }) => Number(rule.kind === 'symptom'),
    reason: () => 'It names a cause; the other only names an area.',
  },
  { key: ({ rule }) => Number(rule.generic === true), reason: () => 'It is the more specific of the two.' },
  {
    key: ({ stopped }) => Number(stopped !== undefined),
    reason: () => 'It lasted to the end of the log; the other stopped.',
  },
  { key: (suspect) => Number(!isParting(suspect)), reason: () => 'The installer gave it as its reason for stopping.' },
  {
    key: (suspect) => Number(isContainerWaiting(suspect)),
    reason: () => 'The other is from a container, which logs it in healthy installs too while it waits.',
  },
  { key: ({ witnesses }) => -witnesses, reason: () => 'More files show it.' },
  {
    key: ({ rule, instance }) =>
      rule.order ? (rule.order.indexOf(instance ?? '') + 1 || rule.order.length + 1) / (rule.order.length + 1) : 1,
    reason: () => 'The others wait for it.',
  },
  {
    key: ({ stretch }) => Number(!stretch || stretch.file.kind === 'whole-journal'),
    reason: () => "It is in the failing program's own log.",
  },
  { key: ({ count }) => -Math.floor(Math.log2(count) / 2), reason: () => 'It repeats far more often.' },
];

function compare(a: Suspect, b: Suspect): number {
  for (const criterion of criteria) {
    const difference = criterion.key(a) - criterion.key(b);
    if (difference !== 0) return difference;
  }
  // Of retries the latest tells the present state; of other errors the first tends to cause the rest.
  const [fileA, fileB] = [a.last.file.path, b.last.file.path];
  if (fileA !== fileB) return fileA < fileB ? -1 : 1;
  return a.fault && b.fault ? b.last.line - a.last.line : a.first.line - b.first.line;
}

export function whyOutranks(winner: Suspect, loser: Suspect): string {
  const deciding = criteria.find((criterion) => criterion.key(winner) !== criterion.key(loser));
  return deciding?.reason(winner, loser) ?? 'The logs do not tell the two apart: check both.';
}

/** A rule explains the ids that it lists; a category that it lists, only where that is not decisive itself. */
function explains(cause: Suspect, effect: Suspect): boolean {
  const listed = cause.rule.explains;
  if (!listed || cause.rule === effect.rule || cause.phase === 'gather' || cause.premature) return false;
  if (isContainerWaiting(cause) && cause.rule.kind === 'symptom' && isParting(effect)) return false;
  if (listed.includes(effect.rule.id)) return weightOf(cause) <= Math.max(weightOf(effect), weights.suggestive);
  return (
    listed.includes(effect.rule.category) && weightOf(effect) > weights.decisive && weightOf(cause) <= weightOf(effect)
  );
}

/** Sets `explainedBy`, never in a circle. */
export function rank(suspects: Suspect[]): Suspect[] {
  const ranked = suspects.toSorted(compare);
  const explainers = ranked.filter(
    (suspect, index) => suspect.rule.explains && ranked.findIndex(({ rule }) => rule === suspect.rule) === index,
  );
  for (const cause of explainers) {
    const upstream = new Set<Suspect['rule']>();
    for (let link = cause.explainedBy; link; link = link.explainedBy) upstream.add(link.rule);
    for (const effect of ranked) {
      if (!effect.explainedBy && !upstream.has(effect.rule) && explains(cause, effect)) effect.explainedBy = cause;
    }
  }
  return ranked.sort(compare);
}

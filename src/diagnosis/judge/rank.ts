/** Orders the suspects, the most likely root cause first. */
import { groupBy } from '../../bundle';
import { comparePhases, phaseTitles, type Model } from '../../rules';
import { isNormalWhileWaiting, isRetried } from '../complaints';
import type { Persistence } from './lasting';
import { isGatherOutput, type Placed } from './place';
import { isParting } from './standing';

/** A complaint on the path that nothing has cleared. */
export interface Suspect extends Placed {
  persistence: Persistence;
  /** The number of hosts, or files of no host, that make the same complaint. */
  agreeing: number;
  explainedBy?: Suspect;
}

/** How much a suspect can explain, from the most to the least. */
export const tells = { reason: 0, area: 1, hint: 2, failure: 3, nothing: 4 } as const;

export function tellsOf(suspect: Suspect): number {
  const { rule, persistence, guessed } = suspect;
  const isBare = rule.generic === true && (rule.kind === 'symptom' || rule.transient === true);
  if (persistence.state === 'brief' && isNormalWhileWaiting(suspect)) return tells.nothing;
  if (isBare && rule.kind === 'symptom')
    return rule.transient || isGatherOutput(suspect) ? tells.nothing : tells.failure;
  if (isBare) return isParting(suspect) ? tells.hint : tells.nothing;
  if (persistence.state === 'faded' && rule.kind === 'cause' && !rule.generic && !isRetried(suspect)) return tells.area;
  const isHearsay = suspect.byController && isNormalWhileWaiting(suspect);
  if (persistence.state !== 'stuck' || guessed || isHearsay || isGatherOutput(suspect)) return tells.hint;
  return rule.kind === 'cause' && !rule.transient ? tells.reason : tells.area;
}

interface Key {
  /** Lower comes first. */
  of(suspect: Suspect, model: Model): number;
  /** Why the loser comes second, said of the loser. */
  reason(winner: Suspect, loser: Suspect, model: Model): string;
}

/**
 * How far a suspect is from the bottom of the install. Components are whole steps apart. Within a step a cause lies
 * below a symptom, then a rule's targets keep their order, and then a pod lies below the operator that it was traced from.
 */
function depthOf({ about, rule: { order, kind }, target, trail }: Suspect, model: Model): number {
  const amongTargets = order ? (order.indexOf(target ?? '') + 1 || order.length + 1) / (order.length + 2) : 0;
  return model.depth(about) + (kind === 'cause' ? 0 : 0.5) + amongTargets / 2 - (trail?.depth ?? 0) / 10_000;
}

const keys: Key[] = [
  {
    of: tellsOf,
    reason: (_, { persistence, rule }) =>
      persistence.state !== 'stuck'
        ? persistence.reason
        : rule.kind === 'symptom'
          ? 'It shows where the install is held up, and names no cause.'
          : 'Healthy installs log it too while they wait.',
  },
  {
    of: ({ phase }) => comparePhases(phase, 'config'),
    reason: (winner, loser) =>
      `It holds up "${phaseTitles[loser.phase]}", and the install stopped before that, in "${phaseTitles[winner.phase]}".`,
  },
  {
    // That a step has not ended says less than any error that it ran into.
    of: ({ rule, state }) => (rule.teamFile ? 0 : rule.generic || (state?.during && rule.kind === 'symptom') ? 2 : 1),
    reason: ({ rule }) => (rule.teamFile === undefined ? 'It is less specific.' : "Your team's rules come first."),
  },
  {
    of: depthOf,
    reason: (winner, loser, model) =>
      winner.about === loser.about
        ? 'It is about the same component, and says less of why.'
        : model.depth(winner.about) === model.depth(loser.about)
          ? 'It says less of why.'
          : model.needs(loser.about, winner.about)
            ? `"${winner.about.title}" has to work before "${loser.about.title}" matters.`
            : `An install needs "${winner.about.title}" sooner than "${loser.about.title}". It may be a fault of its own.`,
  },
  {
    of: (suspect) => (isParting(suspect) ? -Infinity : -suspect.agreeing),
    reason: (winner) => (isParting(winner) ? 'The installer did not stop on it.' : 'Fewer hosts show it.'),
  },
];

function decidingKey(model: Model, a: Suspect, b: Suspect): Key | undefined {
  return keys.find((key) => key.of(a, model) !== key.of(b, model));
}

/** Of equals: a program's own log before the whole journal; of retries the latest, and of other errors the first. */
function inReadingOrder({ last: a, first, fault }: Suspect, other: Suspect): number {
  const b = other.last;
  const copies = Number(a.file.kind === 'whole-journal') - Number(b.file.kind === 'whole-journal');
  if (a.file !== b.file) return copies || (a.file.path < b.file.path ? -1 : 1);
  return fault && other.fault ? b.line - a.line : first.line - other.first.line;
}

export function whyOutranks(model: Model, winner: Suspect, loser: Suspect): string {
  if (loser.phase === 'gather') return 'A failure to gather logs does not stop an install.';
  if (loser.explainedBy) return 'It is to be expected for as long as the first is not fixed.';
  return (
    decidingKey(model, winner, loser)?.reason(winner, loser, model) ?? 'The logs do not tell the two apart: check both.'
  );
}

/** A team rule explains the ids that it lists; a category that it lists, only where that names no lasting cause. */
function declaresEffect(cause: Suspect, effect: Suspect): boolean {
  const explains = cause.rule.explains ?? cause.state?.explains ?? [];
  if (explains.includes(effect.rule.id)) return tellsOf(cause) <= Math.max(tellsOf(effect), tells.area);
  return explains.includes(effect.rule.category) && tellsOf(effect) > tells.reason && tellsOf(cause) <= tellsOf(effect);
}

/** A name that the cloud would publish with a load balancer does not resolve without one, and DNS is not at fault. */
function showsAbsence(cause: Suspect, { about, rule }: Suspect): boolean {
  const isOwnRule = rule.teamFile !== undefined;
  return !isOwnRule && tellsOf(cause) <= tells.area && about.absentWhile!.includes(cause.rule.id);
}

/** What needs a stuck component cannot work, and what names no cause of its own follows from it. */
function modelExplains(model: Model, cause: Suspect, effect: Suspect): boolean {
  const follows = tellsOf(effect) > tells.reason || effect.rule.generic === true;
  const needs = effect.about === cause.about || model.needs(effect.about, cause.about) || effect.about === cause.writer;
  return follows && needs && tellsOf(cause) <= tells.hint;
}

/** Sets `explainedBy`, never in a circle. Failures to gather come last, and explain nothing. */
export function rank(model: Model, suspects: Suspect[]): Suspect[] {
  for (const alike of groupBy(suspects, ({ rule }) => rule).values()) {
    const agreeing = new Set(alike.map(({ host, last }) => host ?? last.file)).size;
    for (const suspect of alike) suspect.agreeing = agreeing;
  }
  const ranked = suspects.toSorted((a, b) => {
    const key = decidingKey(model, a, b);
    return key ? Math.sign(key.of(a, model) - key.of(b, model)) : inReadingOrder(a, b);
  });
  const ofInstall = ranked.filter(({ phase }) => phase !== 'gather');
  for (const cause of ofInstall.filter(({ rule, state }) => rule.explains ?? state?.explains)) {
    const upstream = new Set([cause.rule]);
    for (let link = cause.explainedBy; link; link = link.explainedBy) upstream.add(link.rule);
    for (const effect of ofInstall)
      if (!upstream.has(effect.rule) && declaresEffect(cause, effect)) effect.explainedBy ??= cause;
  }
  for (const effect of ofInstall.filter(({ about }) => about.absentWhile))
    effect.explainedBy ??= ofInstall.find((cause) => showsAbsence(cause, effect));
  const [leader, ...rest] = ofInstall.toSorted((a, b) => Number(!!a.explainedBy) - Number(!!b.explainedBy));
  for (const effect of rest)
    if (effect.rule !== leader!.rule && modelExplains(model, leader!, effect)) effect.explainedBy ??= leader;
  return [...(leader ? [leader] : []), ...rest, ...ranked.filter(({ phase }) => phase === 'gather')];
}

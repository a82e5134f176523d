import { comparePhases, shapeOf } from '../rules';
import type { Confidence, Subject, Verdict } from './analysis';
import { adviceOf, distinctEvidence, spotsOf, type Setting } from './findings';
import type { Judgement } from './judgement';
import type { LastWords } from './last-words';
import { outlasted } from './lasting';
import { isParting, weightOf, weights, whyOutranks, type Suspect } from './ranking';
import type { Spot } from './spots';
import type { Mark } from './stretches';

const maxEvidence = 8;

const clusterMayBeFine =
  "The cluster may be fine and needs no reinstall: only the installer's view of it is known to be broken.";

export function verdictOf(setting: Setting, judgement: Judgement, marks: Mark[], words?: LastWords): Verdict | null {
  const [leader, ...rest] = judgement.suspects;
  if (!leader) return null;
  const advice = adviceOf(setting, leader);
  const subject = subjectOf(leader, rest, marks);
  const others = rest.filter(({ rule }) => rule !== leader.rule);
  const runnerUp = others.find(({ explainedBy }) => !explainedBy) ?? others[0];
  return {
    ...advice,
    confidence: confidenceOf(leader, others, judgement),
    subject,
    phase: leader.phase,
    explanation: subject === 'workstation' ? `${clusterMayBeFine} ${advice.explanation}` : advice.explanation,
    evidence: distinctEvidence(setting.bundle, withLastWords(evidenceSpots(leader, rest), words)).slice(0, maxEvidence),
    runnerUp: runnerUp && {
      rule: runnerUp.rule.id,
      title: adviceOf(setting, runnerUp).title,
      reason: whyOutranks(leader, runnerUp),
    },
  };
}

function subjectOf(leader: Suspect, rest: Suspect[], marks: Mark[]): Subject {
  if (leader.phase === 'gather') return 'gathering';
  const hostsInTrouble = rest.some(
    (other) => !other.byInstaller && other.phase !== 'gather' && weightOf(other) === weights.decisive,
  );
  if (!leader.byInstaller || hostsInTrouble) return 'cluster';
  const hostsHaveApi = marks.some(
    ({ marker, byInstaller }) => !byInstaller && marker.finishes && comparePhases(marker.finishes, 'api') >= 0,
  );
  const cutOff = leader.phase === 'api' && leader.rule.category === 'api-unreachable' && hostsHaveApi;
  return leader.rule.workstation || cutOff ? 'workstation' : 'cluster';
}

/** The installer stopped on it too, and it is known to bring others down: missing workers beside a missing DNS record. */
function isSecondObstacle(other: Suspect): boolean {
  const { explains, category } = other.rule;
  return (
    isParting(other) && explains !== undefined && category !== 'operator' && weightOf(other) === weights.suggestive
  );
}

function confidenceOf(leader: Suspect, others: Suspect[], { failedStep }: Judgement): Confidence {
  const { rule, phase } = leader;
  const weight = weightOf(leader);
  if (rule.kind === 'symptom' || weight > weights.suggestive) return 'low';
  if (rule.transient) return failedStep || outlasted(leader, phase) ? 'medium' : 'low';
  const contested = others.some(
    (other) =>
      !other.explainedBy &&
      !other.rule.generic &&
      other.rule.category !== rule.category &&
      other.phase === phase &&
      (weightOf(other) === weight || isSecondObstacle(other)),
  );
  return weight === weights.decisive && !rule.generic && !contested ? 'high' : 'medium';
}

function withLastWords([first, ...rest]: Spot[], { spots, lead }: LastWords = { spots: [], lead: false }): Spot[] {
  return [...spots.toSpliced(lead ? 1 : 0, 0, first!), ...rest];
}

/** What goes with the leader: the effects that its rule names, then other signs in its area or, if it says little, any. */
function relatedTo(leader: Suspect, rest: Suspect[]): Suspect[] {
  const closeness = ({ rule, explainedBy, last }: Suspect): number => {
    const elsewhere = Number(last.file.path !== leader.last.file.path);
    if (leader.rule.explains?.includes(rule.id)) return elsewhere;
    if (explainedBy?.rule === leader.rule || rule.category === leader.rule.category) return 2 + elsewhere;
    return leader.rule.kind === 'symptom' ? 4 : Infinity;
  };
  return rest
    .filter((other, index) => other.rule !== leader.rule && rest.findIndex(({ rule }) => rule === other.rule) === index)
    .filter((other) => closeness(other) < Infinity)
    .sort((a, b) => closeness(a) - closeness(b));
}

/** The leader's line, the same from elsewhere, then what goes with it. */
function evidenceSpots(leader: Suspect, rest: Suspect[]): Spot[] {
  const lead = (suspect: Suspect): Spot => spotsOf(suspect)[0]!;
  const same = rest.filter(({ rule }) => rule === leader.rule);
  const related = relatedTo(leader, rest);
  const [first, repeat, ...proof] = spotsOf(leader);
  // One message twice on one host is not two pieces of evidence.
  const gist = ({ file, parts }: Spot): string => `${file.host} ${shapeOf(parts.message.slice(-60))}`;
  const own = [first!, ...proof, ...same.map(lead), repeat!]
    .filter(
      (spot, index, all) => proof.includes(spot) || all.findIndex((other) => gist(other) === gist(spot)) === index,
    )
    .slice(1);
  const kept = related.length > 0 && proof.length === 0 ? 1 : 3;
  return [
    first!,
    ...own.slice(0, kept),
    ...related.slice(0, 3).map(lead),
    ...own.slice(kept, 3),
    ...(own.length === 0 ? [repeat!] : []),
  ];
}

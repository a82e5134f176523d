import { comparePhases } from '../rules';
import type { Confidence, Subject, Verdict } from './analysis';
import { adviceOf, distinctEvidence, spotsOf, type Setting } from './findings';
import type { Judgement } from './judgement';
import { outlasted } from './lasting';
import { weightOf, weights, whyOutranks, type Suspect } from './ranking';
import type { Spot } from './spots';
import type { Mark } from './stretches';

const maxEvidence = 8;

const clusterMayBeFine =
  "The cluster may be fine and needs no reinstall: only the installer's view of it is known to be broken.";

export function verdictOf(setting: Setting, judgement: Judgement, marks: Mark[]): Verdict | null {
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
    evidence: distinctEvidence(setting.bundle, evidenceSpots(leader, rest)).slice(0, maxEvidence),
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
      weightOf(other) === weight,
  );
  return weight === weights.decisive && !rule.generic && !contested ? 'high' : 'medium';
}

/** The leader's line, the same from elsewhere, then what goes with it: its effects and other signs in its area. */
function evidenceSpots(leader: Suspect, rest: Suspect[]): Spot[] {
  const lead = (suspect: Suspect): Spot => spotsOf(suspect)[0]!;
  const same = rest.filter(({ rule }) => rule === leader.rule);
  const related = rest
    .filter(
      ({ rule, explainedBy }) =>
        rule !== leader.rule && (explainedBy?.rule === leader.rule || rule.category === leader.rule.category),
    )
    .filter(({ rule }, index, list) => list.findIndex((other) => other.rule === rule) === index);
  const [first, repeat, ...proof] = spotsOf(leader);
  // One line in two files, or one message twice, is not two pieces of evidence.
  const saysMore = (spot: Spot): boolean =>
    spot.parts.message !== first!.parts.message || spot.file.host !== first!.file.host;
  const own = [...proof, ...same.map(lead), repeat!].filter(saysMore);
  const kept = related.length > 0 && proof.length === 0 ? 1 : 3;
  return [first!, ...own.slice(0, kept), ...related.slice(0, 3).map(lead), ...own.slice(kept, 4), repeat!];
}

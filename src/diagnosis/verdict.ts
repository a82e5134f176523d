/** Words the leading suspect as a verdict: how sure it is, whose trouble it is, and the lines that prove it. */
import { comparePhases, shapeOf } from '../rules';
import type { Confidence, Subject, Verdict } from './analysis';
import { chainOf } from './chain';
import type { LogEntry } from './entries';
import { hasBrokenLater } from './facts';
import { adviceOf, distinctEvidence, entriesOf, type Setting } from './findings';
import { handOffOf } from './hand-off';
import type { Judgement } from './judge';
import { tells, tellsOf, whyOutranks, type Suspect } from './judge/rank';
import { isParting } from './judge/standing';
import type { LastWords } from './last-words';
import type { Status } from './statuses';

const maxEvidence = 8;
const tracedDepth = 3;

/** Null when there is no suspect. Whether the install failed is for the caller to say. */
export function verdictOf(
  setting: Setting,
  judgement: Judgement,
  statuses: Status[],
  words?: LastWords,
): Verdict | null {
  const [leader, ...rest] = judgement.suspects;
  if (!leader) return null;
  const advice = adviceOf(setting, leader);
  const subject = subjectOf(judgement, leader, rest);
  const others = rest.filter((other) => other.rule !== leader.rule || isOtherFault(leader, other));
  const runnerUp =
    others.find((other) => !other.explainedBy && tellsOf(other) < tells.failure) ??
    others.find((other) => other.explainedBy || tellsOf(other) < tells.nothing);
  const news = hostsHaveApi(judgement)
    ? 'The cluster may be fine and needs no reinstall for this: its own hosts reached the API.'
    : "The cluster may be fine: only the installer's view of it is known to be broken.";
  const chain = chainOf(judgement, statuses, advice.title);
  const preface = hasBrokenLater(judgement.facts) ? 'The install completed, and this came later. ' : '';
  return {
    ...advice,
    target: leader.target,
    confidence: confidenceOf(judgement, leader, others),
    subject,
    phase: leader.phase,
    explanation: subject === 'workstation' ? `${news} ${advice.explanation}` : `${preface}${advice.explanation}`,
    chain,
    handOff: handOffOf(setting, leader, { chain, title: advice.title }),
    evidence: distinctEvidence(setting.bundle, withLastWords(proofOf(leader, rest), words)).slice(0, maxEvidence),
    runnerUp: runnerUp && {
      rule: runnerUp.rule.id,
      title: adviceOf(setting, runnerUp).title,
      reason: whyOutranks(judgement.facts.model, leader, runnerUp),
    },
  };
}

function hostsHaveApi({ facts }: Judgement): boolean {
  return facts.signs.some(
    ({ marker, byInstaller }) =>
      marker.id === 'host-joined' || (!byInstaller && marker.finishes && comparePhases(marker.finishes, 'api') >= 0),
  );
}

function subjectOf(judgement: Judgement, leader: Suspect, rest: Suspect[]): Subject {
  if (leader.phase === 'gather') return 'gathering';
  const hostsInTrouble = rest.some(
    (other) => !other.byInstaller && other.phase !== 'gather' && tellsOf(other) === tells.reason,
  );
  if (!leader.byInstaller || hostsInTrouble) return 'cluster';
  const cutOff =
    leader.phase === 'api' &&
    (leader.rule.category === 'api-unreachable' || leader.state?.checked) &&
    hostsHaveApi(judgement);
  return leader.rule.workstation || cutOff ? 'workstation' : 'cluster';
}

/** The state has led from the operators down to one pod, node or machine. */
function isTraced({ trail }: Suspect): boolean {
  return trail !== undefined && trail.depth >= tracedDepth && trail.steps.length > 0;
}

/** `high` means that a user may act without checking: a specific, lasting cause that has no rival. */
function confidenceOf({ gaveUp }: Judgement, leader: Suspect, others: Suspect[]): Confidence {
  const { rule, phase, persistence } = leader;
  if (tellsOf(leader) > tells.area) return 'low';
  if (rule.kind === 'symptom') return isTraced(leader) ? 'medium' : 'low';
  if (rule.transient) return gaveUp || persistence.overdue || isTraced(leader) ? 'medium' : 'low';
  // The installer stopped on missing workers too, say, and a missing DNS record does not explain those.
  const isRival = (other: Suspect): boolean =>
    !other.explainedBy &&
    !other.rule.generic &&
    other.rule.category !== rule.category &&
    other.phase === phase &&
    (tellsOf(other) === tells.reason ||
      (tellsOf(other) === tells.area && isParting(other) && other.rule.category !== 'operator'));
  return tellsOf(leader) === tells.reason && !rule.generic && !others.some(isRival) ? 'high' : 'medium';
}

function withLastWords([first, ...rest]: LogEntry[], words: LastWords = { entries: [], lead: false }): LogEntry[] {
  return [...words.entries.toSpliced(words.lead ? 1 : 0, 0, first!), ...rest];
}

/** What goes with the leader: the signs of the same component, then what follows from it or, if it says little, any. */
function relatedTo(leader: Suspect, rest: Suspect[]): Suspect[] {
  const closeness = ({ rule, about, explainedBy, last }: Suspect): number => {
    const elsewhere = Number(last.file.path !== leader.last.file.path);
    if (about === leader.about || rule.category === leader.rule.category) return elsewhere;
    return explainedBy && !rule.generic ? 2 + elsewhere : leader.rule.kind === 'symptom' ? 4 : Infinity;
  };
  return rest
    .filter((other, index) => other.rule !== leader.rule && rest.findIndex(({ rule }) => rule === other.rule) === index)
    .filter((other) => closeness(other) < Infinity && other.persistence.state !== 'brief')
    .sort((a, b) => closeness(a) - closeness(b));
}

/** Traced to a pod, node or machine of another component, and neither an effect of the leader nor the same cause. */
function isOtherFault(leader: Suspect, other: Suspect): boolean {
  const isSameCause = other.rule === leader.rule && leader.rule.kind === 'cause';
  return isTraced(leader) && isTraced(other) && other.about !== leader.about && !other.explainedBy && !isSameCause;
}

/** The leader's line, the same from elsewhere, then what goes with it. */
function proofOf(leader: Suspect, others: Suspect[]): LogEntry[] {
  const rest = others.filter((other) => !isOtherFault(leader, other));
  const lead = (suspect: Suspect): LogEntry => entriesOf(suspect)[0]!;
  const same = rest.filter(({ rule }) => rule === leader.rule);
  const related = relatedTo(leader, rest);
  const [first, repeat, ...proof] = entriesOf(leader);
  // One message twice on one host is not two pieces of evidence.
  const gist = ({ file, parts }: LogEntry): string => `${file.host} ${shapeOf(parts.message.slice(-60))}`;
  const own = [first!, ...proof, ...same.map(lead), repeat!]
    .filter(
      (entry, index, all) => proof.includes(entry) || all.findIndex((other) => gist(other) === gist(entry)) === index,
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

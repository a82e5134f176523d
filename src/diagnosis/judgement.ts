/** Decides how one attempt went, and the role of everything that was seen in it. */
import type { Bundle } from '../bundle';
import { comparePhases, type Catalogue, type Phase } from '../rules';
import type { Outcome, Role } from './analysis';
import type { Step } from './attempts';
import { unknownEnding } from './last-words';
import { endedWell, endsLog, hostEndTimes, isMomentary, isOvertaken, progressFollows, stoppedEarly } from './lasting';
import { clearedBy, isAboutOperators, isAside, isOverheard, phaseOf, roleOfHost } from './placing';
import { isContainerWaiting, isParting, rank, weightOf, weights, type Suspect } from './ranking';
import type { Sighting } from './sightings';
import { isAfter } from './spots';
import type { Mark, Stretch } from './stretches';

/** All that is known about one attempt. */
export interface Case {
  bundle: Bundle;
  catalogue: Catalogue;
  steps: Step[];
  stretches: Stretch[];
  marks: Mark[];
  sightings: Sighting[];
}

export interface Judged {
  sighting: Sighting;
  phase: Phase;
  role: Role;
  reason: string;
  explainedBy?: string;
}

export interface Judgement {
  outcome: Outcome;
  /** The last phase that is known to be through. */
  finished?: Phase;
  /** The step at which the installer gave up. */
  failedStep?: Step;
  /** The most likely first. Empty unless the outcome is `failed`. */
  suspects: Suspect[];
  judged: Judged[];
}

export function judge(known: Case): Judgement {
  const finished = known.marks
    .flatMap(({ marker }) => marker.finishes ?? [])
    .sort(comparePhases)
    .at(-1);
  const bootstrapped = finished !== undefined && comparePhases(finished, 'control-plane') >= 0;
  const { settled, standing } = sift(known, bootstrapped);
  const suspects = rank(standing);
  const failedStep = known.steps.find((step) => stillFailed(step, known.marks));

  const stuck =
    finished !== 'operators' &&
    (suspects.some((suspect) => showsStuck(suspect, bootstrapped)) || (!bootstrapped && endsOnUnknownError(known)));
  const outcome = failedStep || stuck ? 'failed' : bootstrapped ? 'succeeded' : 'undecided';
  const roles = suspects.map((suspect) =>
    outcome === 'failed' ? roleInFailure(suspect, suspects[0]!) : roleOtherwise(suspect, outcome),
  );
  return {
    outcome,
    finished,
    failedStep,
    suspects: outcome === 'failed' ? suspects : [],
    judged: [...roles, ...settled],
  };
}

/** Sets aside what is harmless or over. */
function sift(
  { bundle, stretches, marks, sightings }: Case,
  bootstrapped: boolean,
): { settled: Judged[]; standing: Suspect[] } {
  const hostEnds = hostEndTimes(stretches);
  const telling = marks.filter(({ marker }) => marker.finishes ?? marker.id.startsWith('until '));
  const awaitsOperators = marks.some(({ marker }) => (marker.opens ?? marker.starts) === 'operators');
  const inBootstrap =
    !bootstrapped &&
    !awaitsOperators &&
    (marks.some(({ marker }) => marker.id === 'bootstrap-failed') ||
      bundle.hosts.some(({ role }) => role === 'bootstrap'));
  const settled: Judged[] = [];
  const standing: Suspect[] = [];
  for (const sighting of sightings) {
    const { rule, step, last } = sighting;
    const phase = phaseOf(bundle, sighting, telling);
    const settle = (role: Role, reason: string): number => settled.push({ sighting, phase, role, reason });
    const cleared = clearedBy(bundle, sighting, phase, telling);
    const stopped = stoppedEarly(sighting, hostEnds);

    if (rule.kind === 'noise') settle('noise', 'Healthy installs log this too.');
    else if (step?.cancelled && (last.line >= step.cancelled.line || (rule.generic && rule.kind === 'symptom')))
      settle('noise', 'The run was cancelled.');
    else if (cleared) settle('recovered', cleared);
    else if (isOvertaken(sighting, sightings)) settle('recovered', 'Later tries got further.');
    else if (endedWell(sighting)) settle('recovered', 'Its unit tried again, and finished.');
    else if (stopped && rule.transient) settle('recovered', `It is normal while waiting. ${stopped}`);
    else if (bootstrapped && phase !== 'gather' && roleOfHost(bundle, last) === 'bootstrap')
      settle('noise', 'The bootstrap host finished its work.');
    else {
      const premature = inBootstrap && isAboutOperators(sighting);
      const afterOwnPhase =
        (awaitsOperators && phase !== 'operators' && isContainerWaiting(sighting)) ||
        (!sighting.byInstaller && telling.some(({ marker }) => marker.finishes === rule.phase && rule.phase));
      standing.push({ ...sighting, phase, stopped, premature, afterOwnPhase, witnesses: 0 });
    }
  }
  for (const suspect of standing) {
    suspect.witnesses = new Set(
      standing.filter(({ rule }) => rule === suspect.rule).map(({ last }) => last.file.path),
    ).size;
  }
  return { settled, standing };
}

/** A timeout ends only the installer's watching: a later run can still see the phase finish. */
function stillFailed({ failure, phase }: Step, marks: Mark[]): boolean {
  if (!failure || phase === 'gather') return false;
  const needed = phase === undefined || phase === 'validation' ? 'control-plane' : phase;
  return !marks.some(
    ({ marker, last, byInstaller }) =>
      byInstaller && marker.finishes && comparePhases(marker.finishes, needed) >= 0 && isAfter(last, failure),
  );
}

/** The logs end on it, with no progress after it. */
function showsStuck(suspect: Suspect, bootstrapped: boolean): boolean {
  const { rule, phase, stopped, byInstaller } = suspect;
  if (phase === 'gather') return !bootstrapped;
  if (isParting(suspect) && !rule.transient && !stopped && !progressFollows(suspect)) return true;
  // Nodes log plenty that looks bad while the operators roll out.
  if (bootstrapped && !byInstaller && (weightOf(suspect) > weights.decisive || rule.generic)) return false;
  if (progressFollows(suspect) || isMomentary(suspect)) return false;
  if (rule.transient || isAside(suspect) || isOverheard(suspect)) return endsLog(suspect);
  return !stopped || weightOf(suspect) < weights.faded || rule.kind === 'symptom';
}

function endsOnUnknownError({ bundle, catalogue, stretches, steps }: Case): boolean {
  const latest = steps.at(-1);
  return stretches
    .filter((stretch) => !stretch.inInstallerLog || (stretch === latest?.stretch && !latest.cancelled))
    .some((stretch) => unknownEnding(bundle, catalogue, stretch));
}

function roleInFailure(suspect: Suspect, leader: Suspect): Judged {
  const { rule, phase, stopped, explainedBy } = suspect;
  const as = (role: Role, reason: string, cause?: Suspect): Judged => ({
    sighting: suspect,
    phase,
    role,
    reason,
    explainedBy: cause?.rule.id,
  });
  if (rule === leader.rule) {
    if (rule.kind === 'symptom')
      return as('symptom', 'It is the best lead, but the logs do not show what is behind it.');
    return as('cause', 'No later milestone shows that it passed, and it outranks every other finding.');
  }
  if (phase === 'gather') return as('symptom', 'It explains why logs are missing, not why the install failed.');
  if (explainedBy) return as('symptom', 'It follows from another finding.', explainedBy);
  if (stopped && weightOf(suspect) === weights.faded) return as('recovered', stopped);
  if (rule.kind === 'cause' && !rule.transient && !suspect.premature && !isOverheard(suspect))
    return as('cause', 'Nothing shows that it has passed, so it may be a second problem.');
  const follows = (leader.rule.kind === 'cause' || !leader.rule.generic) && comparePhases(leader.phase, phase) <= 0;
  if (follows) return as('symptom', 'It is to be expected while a more telling finding lasts.', leader);
  return as('symptom', 'It shows that something is not working, but not why.');
}

function roleOtherwise(suspect: Suspect, outcome: Outcome): Judged {
  const { phase, stopped, rule } = suspect;
  const as = (role: Role, reason: string): Judged => ({ sighting: suspect, phase, role, reason });
  if (phase === 'gather') return as('symptom', 'It kept logs from being gathered, and did not affect the install.');
  if (stopped) return as('recovered', stopped);
  if (rule.transient) return as('noise', 'It is normal while waiting, and the install was still moving.');
  return outcome === 'succeeded'
    ? as('noise', 'It did not stop the install.')
    : as('symptom', 'The install went on after it, and the logs do not show how that ended.');
}

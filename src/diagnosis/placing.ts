/** Which phase a sighting belongs to, and whether a milestone has left it behind. */
import type { Bundle } from '../bundle';
import { comparePhases, phases, untilMarker, type Phase } from '../rules';
import type { Sighting } from './sightings';
import { isAfter, messageOf, type Spot } from './spots';
import type { Mark } from './stretches';

export function laterPhase(a: Phase, b: Phase | undefined): Phase {
  return b && comparePhases(b, a) > 0 ? b : a;
}

/** The phase that is under way once `finished` is through. */
export function phaseAfter(finished: Phase): Phase {
  if (finished === 'operators') return finished;
  return finished === 'infrastructure' ? 'ignition' : phases[phases.indexOf(finished) + 1]!;
}

export function roleOfHost(bundle: Bundle, { file }: Spot): string | undefined {
  return bundle.hosts.find(({ id }) => id === file.host)?.role;
}

/** Output of the gather script, which tries many things that cannot work on a broken cluster. */
export function isAside({ last, step }: Sighting): boolean {
  const { level } = last.parts;
  return last.file.kind === 'gather-log' || (step?.phase === 'gather' && (level === 'debug' || level === undefined));
}

/** The containers of components that bootstrap does not wait for. */
const lateContainers =
  /^(?:console|download-server|authentication-|oauth-|ingress-|router|openshift-(?:apiserver|controller-manager)|route-controller|insights|cluster-(?:samples|monitoring|image-registry|storage|node-tuning|autoscaler)|registry|marketplace|catalog-|olm-|package-?server|prometheus|alertmanager|thanos|telemeter|node-exporter|kube-rbac-proxy|tuned|csi-|snapshot-)/;

/** It concerns what is rolled out once bootstrap is through. */
export function isAboutOperators(sighting: Sighting): boolean {
  return (sighting.rule.phase ?? sighting.activity?.phase) === 'operators' || isFromLateContainer(sighting);
}

/** Such a component wrote it, or was being called as a webhook. A host that runs short stops any program, though. */
export function isFromLateContainer({ rule, activity, last: { file } }: Sighting): boolean {
  if (file.container === undefined || rule.category === 'resources') return false;
  return lateContainers.test(file.container) || activity?.id === 'webhook';
}

/** The operating system reports on every device and unit there; those that the install needs have journals of their own. */
export function isSystemChatter({ last: { file, parts } }: Sighting): boolean {
  return file.kind === 'whole-journal' && /^(?:kernel|systemd|NetworkManager)$/.test(parts.source ?? '');
}

/** A call failed somewhere on the host, and nothing says that the install needed it. */
export function isOverheard({ rule, fault, activity, last }: Sighting): boolean {
  return last.file.kind === 'whole-journal' && rule.generic === true && fault?.reached !== undefined && !activity;
}

/** Where a line that could be about anything most likely belongs, before milestones are considered. */
function phaseByPlace(bundle: Bundle, sighting: Sighting): Phase {
  const { file, parts } = sighting.last;
  if (sighting.byInstaller && !isAside(sighting))
    return sighting.step?.phase === 'gather' ? 'gather' : 'infrastructure';
  if (file.kind === 'serial' || parts.formats.includes('kernel') || sighting.activity?.id === 'ignition')
    return 'ignition';
  if (file.unit?.match(/^(release-image|node-image)/)) return 'release-image';
  if (file.kind === 'container-log' && roleOfHost(bundle, sighting.last) === 'bootstrap') return 'api';
  return file.unit === 'bootkube' || file.kind === 'whole-journal' ? 'bootkube' : 'api';
}

function isOnNode(bundle: Bundle, spot: Spot): boolean {
  const role = roleOfHost(bundle, spot);
  if (role === 'control-plane' || role === 'worker') return true;
  return messageOf(spot).includes(':22623') || (spot.file.kind === 'serial' && /master|worker/.test(spot.file.path));
}

/** A host's progress says nothing about what the installer can see. */
function bearsOn(mark: Mark, sighting: Sighting): boolean {
  return mark.marker.finishes !== undefined && (mark.byInstaller || !sighting.byInstaller);
}

export function phaseOf(bundle: Bundle, sighting: Sighting, marks: Mark[]): Phase {
  const { rule, activity, step, state, last } = sighting;
  const own = state?.phase ?? rule.phase ?? activity?.phase;
  if (own === 'gather') return own;

  // The agent installer announces one wait for all its phases, and a failed gather is followed by the real error.
  const announced = step?.stretch.opens !== 'run' && step?.phase !== 'validation' && step?.phase !== 'gather';
  let phase = (announced ? step?.phase : undefined) ?? own ?? step?.phase ?? phaseByPlace(bundle, sighting);
  // Gathering pulls no image: the installer is quoting what it found in the bundle.
  if (phase === 'gather' && !isAside(sighting) && rule.category.startsWith('registry-')) phase = 'release-image';
  if (phase === 'gather' && (isAside(sighting) || !last.parts.level?.match(/info|warning/))) phase = 'control-plane';
  if (phase === 'gather') return phase;
  if (!sighting.byInstaller && isOnNode(bundle, last)) phase = laterPhase(phase, 'control-plane');

  // An error that comes after a phase has finished is not that phase's.
  for (const mark of marks.filter((each) => bearsOn(each, sighting))) {
    const comesAfter = state && !state.timed ? true : (isAfter(last, mark.first) ?? !isEarly(bundle, last, phase));
    if (comesAfter) phase = laterPhase(phase, phaseAfter(mark.marker.finishes!));
  }
  return phase;
}

/** With no time to go by, the bootstrap host's first steps are taken to come before any milestone. */
function isEarly(bundle: Bundle, spot: Spot, phase: Phase): boolean {
  return !isOnNode(bundle, spot) && comparePhases(phase, 'bootkube') <= 0;
}

/** A sentence on the later line that shows the sighting has passed, if there is one. */
export function clearedBy(bundle: Bundle, sighting: Sighting, phase: Phase, marks: Mark[]): string | undefined {
  const { rule, last, step, state } = sighting;
  if (state?.recovered) return state.recovered;
  if (phase === 'gather') return undefined;
  // A warning about the configuration can be of something that only a later phase runs into.
  const warnsOfLater =
    step?.phase === 'config' && rule.kind === 'cause' && comparePhases(rule.phase ?? 'config', 'api') > 0;
  if (step?.passed && !warnsOfLater) return 'The installer went on to its next step.';

  const until = untilMarker(rule);
  for (const mark of marks) {
    const { id, finishes, title } = mark.marker;
    if (id === until) {
      const samePlace =
        mark.last.file.path === last.file.path || (last.file.host && mark.last.file.host === last.file.host);
      const sameSubject = !mark.instance || !sighting.instance || mark.instance === sighting.instance;
      if (samePlace && sameSubject && isAfter(mark.last, last))
        return `A later line shows that it passed (${mark.last.file.path}:${mark.last.line}).`;
    } else if (bearsOn(mark, sighting) && comparePhases(finishes!, phase) >= 0) {
      const untimed = finishes === 'operators' || isEarly(bundle, last, phase);
      const later = state && !state.timed ? finishes === 'operators' : (isAfter(mark.last, last) ?? untimed);
      if (later)
        return title
          ? `A milestone that it would block came later: ${lowerFirst(title)}.`
          : 'The install got past this point later.';
    }
  }
  return undefined;
}

export function lowerFirst(text: string): string {
  return text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
}

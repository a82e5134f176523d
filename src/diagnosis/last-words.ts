/** Errors that no rule knows still say something: who wrote them, and what failed right after. */
import type { Bundle, BundleFile } from '../bundle';
import { isErrorLine } from '../logs';
import { labelsOf, matcherFor, readTail, type Catalogue } from '../rules';
import type { Sighting } from './sightings';
import { spotOf, type Spot } from './spots';
import type { Reading, Stretch } from './stretches';

/** The rule for an unknown error of each program that does one job, by the name of the program, unit or container. */
const areas: [RegExp, string][] = [
  [
    /configure-ovs|ovs-configuration|nodeip|ovnkube|^sdn$|multus|network-operator|keepalived|nmstate/,
    'network/unknown-error',
  ],
  [/pivot|node-image-|rpm-ostree|machine-config-daemon|^bootc|^ostree/, 'os-update/unknown-error'],
  [
    /^ignition|coreos-installer|coreos-livepxe|afterburn|machine-config-(?:server|controller)/,
    'ignition/unknown-error',
  ],
  [/^etcd/, 'etcd/unknown-error'],
  [/^release-image/, 'registry-access/unknown-error'],
  [/ironic|metal3|master-bmh|master-update-bmh/, 'infrastructure/unknown-error'],
];

/** These complain all day about anything, so only an error that they die of counts. */
const broadPrograms =
  /^(?:bootkube|kubelet|kubenswrapper|hyperkube|crio|kube-(?:apiserver|controller-manager|scheduler)|cluster-version-operator)/;

const nearbyLines = 12;
const nearbyMilliseconds = 90_000;

function isSystemd({ parts }: Spot): boolean {
  return /^(?:systemd|init\.scope)$/.test(parts.source ?? '') || /^(?:\S+ )?systemd\[\d+\]: /.test(parts.message);
}

/** Not what the program itself said: systemd's reports, and a script's trace of its commands. */
function isPlumbing(spot: Spot): boolean {
  return isSystemd(spot) || /^(?:\S+\[\d+\]: )?\++ |^\W*(?:exit status \d+)?$/.test(spot.parts.message);
}

function isUnknown(bundle: Bundle, catalogue: Catalogue, file: BundleFile, { text }: Spot): boolean {
  const { best, markers } = matcherFor(catalogue).match(text, labelsOf(bundle, file));
  return !best && markers.length === 0;
}

/** The unknown error that a log ends on. */
export function unknownEnding(bundle: Bundle, catalogue: Catalogue, { file, ending }: Stretch): Spot | undefined {
  const last = ending.findLast((spot) => !isPlumbing(spot));
  const isError = last && file.kind !== 'gather-log' && isErrorLine(last.parts);
  // systemd goes on to say so when the program then ended well.
  const endedWell = ending.some(
    (spot) => spot.line > (last?.line ?? 0) && /Finished |Succeeded|Deactivated successfully/.test(spot.text),
  );
  return isError && !endedWell && isUnknown(bundle, catalogue, file, last) ? last : undefined;
}

/** A log that ends on an unknown error names the area of the program that wrote it. */
export function areaSightings(bundle: Bundle, catalogue: Catalogue, stretch: Stretch): Sighting[] {
  const last = unknownEnding(bundle, catalogue, stretch);
  if (!last) return [];
  const { source, level, message } = last.parts;
  const writers = [source ?? /^([\w.-]+)\[\d+\]: /.exec(message)?.[1], last.file.container ?? last.file.unit].filter(
    (name) => name !== undefined,
  );
  const program = writers.find((name) => areas.some(([names]) => names.test(name))) ?? writers[0] ?? '';
  const dying = broadPrograms.test(program) && level !== 'error';
  const id = areas.find(([names]) => names.test(program))?.[1] ?? (dying ? 'control-plane/unknown-error' : undefined);
  const rule = catalogue.rules.find((each) => each.id === id);
  return rule ? [{ rule, count: 1, first: last, last, stretch, byInstaller: false, guessed: { program } }] : [];
}

export interface LastWords {
  /** Nearest first. */
  spots: Spot[];
  /** Whether they say more than the line that follows them. */
  lead: boolean;
}

/** The unknown errors just before a line that only says that something failed. They are why it did. */
export async function lastWords(reading: Reading, { stretch, rule }: Sighting, spot: Spot): Promise<LastWords> {
  const { bundle, catalogue, cache } = reading;
  const { offset } = spot;
  if (!stretch || offset === undefined || rule.kind !== 'symptom' || (rule.transient && !isSystemd(spot)))
    return { spots: [], lead: false };
  const { file, section } = stretch;
  const before = await cache.remember(file, `before ${offset}`, () => {
    const hits = readTail(file.textPath!, { start: section.start, end: offset, lastLine: spot.line - 1 }, 32 * 1024);
    return Promise.resolve(hits.map((hit) => spotOf(bundle, file, hit)));
  });
  const unknown = before
    .filter((each) => !isPlumbing(each))
    .slice(-nearbyLines)
    .filter(({ time }) => time === undefined || spot.time === undefined || spot.time - time <= nearbyMilliseconds)
    .filter((each) => isUnknown(bundle, catalogue, file, each) && isErrorLine(each.parts));
  // The installer lists the operators' conditions before it gives up on a wait, and those are not its reason.
  const afterWait = stretch.inInstallerLog && rule.phase !== 'config' && rule.phase !== 'infrastructure';
  return { spots: afterWait ? [] : unknown.reverse().slice(0, 2), lead: rule.generic === true || isSystemd(spot) };
}

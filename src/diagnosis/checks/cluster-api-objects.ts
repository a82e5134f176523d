/** The objects that the installer's local Cluster API left: their conditions hold the cloud's own answers. */
import { listAt, textAt, valueAt, type BundleFile } from '../../bundle';
import type { Check, Observation } from './check';
import { timeOf } from './gathering';
import { readYaml } from './yaml-document';

/** The installer's Cluster API never sees the new cluster, so these stay false in every install. */
const aboutNodes = /^(Node|ControlPlane|RemoteConnection|Workers?|Available$)/;

type Path = (string | number)[];

/**
 * The installer writes the objects with yaml.v2, which spells a key as the Go field's name in lower case:
 * `failuremessage`. Saved with `oc`, they have the API's spelling.
 */
function keyIn(value: unknown, key: string): string {
  return valueAt(value, key) === undefined ? key.toLowerCase() : key;
}

const field = (value: unknown, key: string): unknown => valueAt(value, keyIn(value, key));

function isFailure(condition: unknown): boolean {
  if (textAt(condition, 'status') !== 'False' || aboutNodes.test(textAt(condition, 'type') ?? '')) return false;
  return textAt(condition, 'severity') === 'Error' || /Fail|Error/.test(textAt(condition, 'reason') ?? '');
}

async function failureIn(file: BundleFile): Promise<Observation | undefined> {
  const object = await readYaml(file);
  if (!object) return undefined;
  const { value } = object;
  // The client empties `typemeta` when it reads an object back, but the file is named after the kind.
  const names = {
    kind: file.path.split('/').at(-1)!.split('-')[0]!,
    name: textAt(value, 'metadata', 'name') ?? textAt(value, 'objectmeta', 'name') ?? file.path,
  };
  const observe = (...path: Path): Observation => {
    const message = textAt(value, ...path);
    const quotes = [object.quote(...path)];
    return {
      rule: 'infrastructure/object-not-ready',
      message,
      quotes,
      names: { ...names, ...(message && { message }) },
    };
  };
  // From v1beta2 on, the fields that carry the provider's words have moved.
  const places: Path[] = [['status'], ['status', 'deprecated', 'v1beta1']];
  const fatal = places
    .map((path) => [...path, keyIn(valueAt(value, ...path), 'failureMessage')])
    .find((path) => textAt(value, ...path));
  if (fatal) return observe(...fatal);
  const status = valueAt(value, 'status');
  const flags = [status, field(status, 'initialization')].flatMap((each) =>
    ['ready', 'infrastructureReady', 'provisioned', 'infrastructureProvisioned'].map((key) => field(each, key)),
  );
  if (flags.includes(true)) return undefined;

  const failing = places
    .flatMap((path) => listAt(value, ...path, 'conditions').map((_, index) => [...path, 'conditions', index]))
    .filter((path) => isFailure(valueAt(value, ...path)));
  // `Ready` sums up the others, often as no more than "3 of 8 completed".
  const failed = failing.find((path) => textAt(value, ...path, 'type') !== 'Ready') ?? failing[0];
  if (!failed) return undefined;
  const condition = valueAt(value, ...failed);
  return {
    ...observe(...failed, textAt(condition, 'message') ? 'message' : 'reason'),
    time: timeOf(textAt(condition, keyIn(condition, 'lastTransitionTime'))),
  };
}

export const clusterApiObjects: Check = async (context) => {
  const files = context.files.filter(
    ({ kind, path, onDisk }) =>
      kind === 'cluster-api' && onDisk !== undefined && /(^|\/)\w*(Cluster|Machine)-[^/]*\.yaml$/.test(path),
  );
  const read = await Promise.all(files.map((file) => context.remember(file, 'failure', () => failureIn(file))));
  const failures = read.filter((failure) => failure !== undefined);
  // A Cluster or Machine only mirrors the provider's object of the same name.
  const mirrors = (failure: Observation): boolean => ['Cluster', 'Machine'].includes(failure.names!.kind!);
  return failures.filter(
    (failure) =>
      !mirrors(failure) || !failures.some((other) => !mirrors(other) && other.names!.name === failure.names!.name),
  );
};

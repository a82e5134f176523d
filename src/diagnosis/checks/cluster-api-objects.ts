/** The objects that the installer's local Cluster API left: their conditions hold the cloud's own answers. */
import { listAt, textAt, valueAt, type BundleFile } from '../../bundle';
import type { Check, Observation } from './check';
import { timeOf } from './gathering';
import { readYaml } from './yaml-document';

/** The installer's Cluster API never sees the new cluster, so these stay false in every install. */
const aboutNodes = /^(Node|ControlPlane|RemoteConnection|Workers?|Available$)/;

function isFailure(condition: unknown): boolean {
  if (textAt(condition, 'status') !== 'False' || aboutNodes.test(textAt(condition, 'type') ?? '')) return false;
  return textAt(condition, 'severity') === 'Error' || /Fail|Error/.test(textAt(condition, 'reason') ?? '');
}

async function failureIn(file: BundleFile): Promise<Observation | undefined> {
  const object = await readYaml(file);
  if (!object) return undefined;
  const status = valueAt(object.value, 'status');
  const names = {
    kind: textAt(object.value, 'kind') ?? 'object',
    name: textAt(object.value, 'metadata', 'name') ?? file.path,
  };
  const observe = (message: string | undefined, ...path: (string | number)[]): Observation => ({
    rule: 'infrastructure/object-not-ready',
    message,
    quotes: [object.quote('status', ...path)],
    names: { ...names, ...(message && { message }) },
  });
  const fatal = textAt(status, 'failureMessage');
  if (fatal) return observe(fatal, 'failureMessage');
  if (valueAt(status, 'ready') === true || valueAt(status, 'infrastructureReady') === true) return undefined;

  const conditions = listAt(status, 'conditions');
  // `Ready` sums up the others, often as no more than "3 of 8 completed".
  const failed =
    conditions.find((condition) => isFailure(condition) && textAt(condition, 'type') !== 'Ready') ??
    conditions.find(isFailure);
  if (!failed) return undefined;
  const field = textAt(failed, 'message') ? 'message' : 'reason';
  return {
    ...observe(textAt(failed, field), 'conditions', conditions.indexOf(failed), field),
    time: timeOf(textAt(failed, 'lastTransitionTime')),
  };
}

export const clusterApiObjects: Check = async (context) => {
  const files = context.files.filter(
    ({ kind, path, textPath }) =>
      kind === 'cluster-api' && textPath !== undefined && /(^|\/)\w*(Cluster|Machine)-[^/]*\.yaml$/.test(path),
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

/** The layout of `oc adm must-gather` and `oc adm inspect`, whole or in part. */
import type { BundleFile, Root } from '../model';
import { plainName, type Identity } from '../names';
import { inMustGather } from '../parts';
import { childOf } from '../paths';
import { readEnd } from '../read-text';
import type { Facts } from './facts';

const { clusterScoped, namespaces, journals, timestamp, problems } = inMustGather;

const landmark = new RegExp(
  `(?:^|/)(?:${clusterScoped}/[^/]+/|${namespaces}/([^/]+)/(?:(?:core|apps|pods|[^/]+\\.io)/|\\1\\.yaml$)|${journals}/[^/]+/)`,
);

/** In the folder of one namespace that was opened or sent by itself. */
const bareLandmark = /(?:^|\/)(?:core\/pods\.yaml$|pods\/[^/]+\/([^/]+)\/\1\/logs\/)/;

/** What the gather scripts put beside the API's objects. Some of it would pass for the parts of a bootstrap bundle. */
const ownFolders =
  `${clusterScoped} ${namespaces} ${journals} nodes static-pods etcd_info audit_logs network_logs monitoring
  insights-data ingress_controllers web_hooks pod_network_connectivity_check machine_config_ondisk
  machine_config_termination_logs`.split(/\s+/);

function foldersWith(mark: RegExp, paths: string[]): string[] {
  const folders = new Set<string>();
  let marked: string | undefined;
  for (const path of paths) {
    // Most paths begin with the very mark of the one before.
    const found = marked?.endsWith('/') && path.startsWith(marked) ? null : mark.exec(path);
    if (!found) continue;
    folders.add(path.slice(0, found.index));
    marked = path.slice(0, found.index + found[0].length);
  }
  return [...folders];
}

/** The roots of must-gathers, the folders of single namespaces, and the paths that are part of neither. */
export function mustGatherFolders(paths: string[]): { whole: string[]; bare: string[]; others: string[] } {
  const whole = foldersWith(landmark, paths);
  const prefixes = whole.map((folder) => childOf(folder, ''));
  const isOwn = (path: string, prefix: string): boolean =>
    path.startsWith(prefix) && ownFolders.includes(path.slice(prefix.length).split('/', 1)[0]!);
  const rest = paths.filter((path) => !prefixes.some((prefix) => isOwn(path, prefix)));
  const bare = foldersWith(bareLandmark, rest);
  return { whole, bare, others: rest.filter((path) => !bare.some((folder) => path.startsWith(childOf(folder, '')))) };
}

const podLog = new RegExp(`^${namespaces}/([^/]+)/pods/([^/]+)/([^/]+)/(?:\\3/)?logs/.`);

/** `path` is below the root. Nothing for a file that the gathering did not write. */
export function identifyInMustGather(path: string): Identity | undefined {
  const [folder = ''] = path.split('/', 1);
  if (!ownFolders.includes(folder))
    return [timestamp, problems, 'version', 'gather.logs'].includes(path) ? { kind: 'other' } : undefined;
  const [, namespace, pod, container] = podLog.exec(path) ?? [];
  if (container) return { kind: 'container-log', container, pod: `${namespace}/${pod}` };
  if (folder === clusterScoped || folder === namespaces) return { kind: path.endsWith('.yaml') ? 'resource' : 'other' };
  const unit = /^(.+)_service\.log$|_logs_(kubelet)$/.exec(plainName(path));
  return unit ? { kind: 'journal', unit: unit[1] ?? unit[2] } : { kind: 'other' };
}

/** Go's own way of printing a time: `2021-08-03 10:12:00.016988581 +0000 UTC m=+0.38`. */
function firstTime(file: BundleFile): number | undefined {
  const [, day, clock, zone] =
    /(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\S* ([+-]\d{4})/.exec(readEnd(file, 'first', 256)) ?? [];
  return Date.parse(`${day}T${clock}${zone}`) || undefined;
}

/** Gives each must-gather the time at which it began, and reports what a snapshot could not get. */
export async function dateMustGathers(roots: Root[], files: BundleFile[], facts: Facts): Promise<void> {
  for (const root of roots.filter(({ layout }) => layout === 'cluster')) {
    const named = (name: string): BundleFile | undefined => files.find(({ path }) => path === childOf(root.path, name));
    const [dated, lacking] = [named(timestamp), named(problems)];
    const time = dated && (await facts.of(dated, 'time', firstTime));
    if (time) root.gatheredAt = time;
    const first = lacking && (await facts.of(lacking, 'problem', (file) => readEnd(file, 'first', 400).split('\n')[0]));
    if (first) facts.problems.push({ file: lacking.path, message: `The snapshot is not whole. ${first}` });
  }
}

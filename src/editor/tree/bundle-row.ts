import { posix } from 'node:path';
import type { Bundle, BundleFile, FileKind, Root } from '../../bundle';
import { confirmationFor } from '../../check';
import type { Install } from '../../diagnosis';
import { wording } from '../../report';
import { isBusy, type BundleState } from '../../server/protocol';
import { analysisRows, standing } from './analysis-rows';
import { clusterRows } from './cluster-rows';
import { fileMarks, type MarkOf } from './file-marks';
import { fileRow, filesGroup, folderGroup, pathsOf } from './file-rows';
import { hostRow } from './host-rows';
import { details, group, icons, paragraphs, type Icon, type Row } from './row';

const kindIcons: Record<Bundle['kind'], Icon> = {
  folder: ['folder'],
  'install-directory': ['root-folder'],
  archive: ['file-zip'],
  file: ['file'],
};

const sections: [FileKind, string, Icon][] = [
  ['serial', 'Serial consoles', ['terminal']],
  ['resource', 'Resources', ['symbol-structure']],
  ['rendered-asset', 'Rendered assets', ['file-code']],
  ['cluster-api', 'Cluster API', ['cloud']],
];

export const statusKey = 'status';

/** The whole tree of one bundle: what the analysis says, then the hosts, then the other files. */
export function bundleRow(state: BundleState): Row {
  const { id, name, bundle, analysis, cluster } = state;
  const { distribution, version, platform, method, clusterDomain } = analysis?.environment ?? {};
  const problems = analysis ? wording.unread(analysis) : (bundle?.problems ?? []);
  const problemRows = problems.map(({ file, message }): Row => {
    const opens = bundle?.files.some(({ path, onDisk }) => path === file && onDisk) ? { file, line: 1 } : undefined;
    return {
      key: file,
      label: posix.basename(file) || name,
      description: message,
      tooltip: paragraphs(file, message),
      opens,
    };
  });
  return {
    key: id,
    label: name,
    description: details(
      isBusy(state) && analysis && 'updating…',
      analysis && standing(analysis).words.toLowerCase(),
      version,
    ),
    tooltip: paragraphs(
      id,
      analysis?.summary,
      details(distribution, version, platform && `platform ${platform}`, method, clusterDomain),
    ),
    icon: kindIcons[bundle?.kind ?? 'folder'],
    menus: ['bundle', ...(analysis ? (['analyzed'] as const) : []), ...(isBusy(state) ? (['busy'] as const) : [])],
    expanded: true,
    children: [
      ...statusRows(state),
      ...(analysis ? analysisRows(analysis, bundle && confirmationFor(analysis, bundle)) : []),
      ...group('Could not be read', icons.warning, problemRows),
      ...(bundle && cluster ? clusterRows(cluster, bundle.files, fileMarks(analysis)) : []),
      ...(bundle ? contentRows(bundle, fileMarks(analysis), analysis?.installs) : []),
    ],
  };
}

/** An update keeps the earlier verdict in its place, so that the rows do not jump while a log grows. */
function statusRows(state: BundleState): Row[] {
  const { status, error, analysis } = state;
  if (status === 'ready' || (isBusy(state) && analysis)) return [];
  if (isBusy(state)) {
    return [
      {
        key: statusKey,
        label: status === 'opening' ? 'Opening…' : 'Analyzing…',
        // It does not spin: on a desktop without a GPU, an animation takes a core from the analysis.
        icon: ['watch'],
        menus: ['busy'],
      },
    ];
  }
  const cancelled = analysis ? 'Cancelled. What follows is out of date.' : 'The analysis was cancelled.';
  return [{ key: statusKey, label: error ?? cancelled, icon: icons.warning, menus: ['halted'] }];
}

function contentRows(bundle: Bundle, markOf: MarkOf, installs: Install[] = []): Row[] {
  const isOld = (root: string): boolean => installs.some(({ path, old }) => old && path === root);
  const hostIds = new Set(bundle.hosts.map(({ id }) => id));
  const rowsWithin = (inside: (root: string | undefined) => boolean): Row[] => {
    const hosts = bundle.hosts.filter(({ root }) => inside(root));
    const loose = bundle.files.filter(({ root, host }) => inside(root) && (host === undefined || !hostIds.has(host)));
    return [
      ...hosts.map((host) =>
        hostRow(
          host,
          bundle.files.filter((file) => file.host === host.id),
          markOf,
        ),
      ),
      ...looseRows(loose, markOf),
    ];
  };
  if (bundle.roots.length <= 1 && !bundle.roots.some(({ path }) => isOld(path))) return rowsWithin(() => true);

  const rootRows = ({ path }: Root): Row[] => {
    const paths = pathsOf(bundle.files.filter(({ root }) => root === path));
    const label = posix.basename(path) || bundle.name;
    const rows = filesGroup(
      label,
      ['archive'],
      paths,
      rowsWithin((root) => root === path),
      markOf,
    );
    return rows.map((row) => ({
      ...row,
      key: path,
      tooltip: path,
      ...(isOld(path) && { description: 'old: from before the latest attempt' }),
    }));
  };
  const newestFirst = bundle.roots.toSorted((a, b) => (b.gatheredAt ?? 0) - (a.gatheredAt ?? 0));
  return [...newestFirst.flatMap(rootRows), ...rowsWithin((root) => root === undefined)];
}

/** The files that belong to no host. */
function looseRows(files: BundleFile[], markOf: MarkOf): Row[] {
  if (files.length === 1) return files.map((file) => fileRow(file, markOf));
  const ofKind = (wanted: FileKind): BundleFile[] => files.filter(({ kind }) => kind === wanted);
  const placed: FileKind[] = ['installer-log', ...sections.map(([kind]) => kind)];
  const rest = files.filter(({ kind }) => !placed.includes(kind));
  return [
    ...ofKind('installer-log').map((file, _, all) => {
      // An install directory has its own, and the copy in each of its bundles.
      const isCopy = all.length > 1 && file.path.includes('/');
      return fileRow(file, markOf, isCopy ? `Installer log in ${file.path.split('/')[0]}` : undefined);
    }),
    ...sections.flatMap(([kind, label, icon]) => folderGroup(label, icon, ofKind(kind), markOf)),
    ...folderGroup(rest.length === files.length ? 'Files' : 'Other files', ['files'], rest, markOf),
  ];
}

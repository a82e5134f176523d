/** The rows for files and folders. */
import { posix } from 'node:path';
import type { BundleFile } from '../../bundle';
import { size } from '../../words';
import type { MarkOf } from './file-marks';
import { details, icons, paragraphs, type Icon, type Row } from './row';

export function fileRow(file: BundleFile, markOf: MarkOf, label = posix.basename(file.path)): Row {
  const mark = markOf([file.path]);
  const isSecret = file.kind === 'secret';
  const note = isSecret ? 'secret, not scanned' : file.empty ? 'empty' : !file.onDisk && 'not text';
  const icon: Icon = isSecret ? ['lock'] : file.empty ? icons.empty : [file.onDisk ? 'file' : 'file-binary'];
  return {
    key: file.path,
    label,
    description: details(note, mark?.description),
    tooltip: paragraphs(details(file.path, size(file.size)), mark?.titles),
    icon: mark?.icon ?? icon,
    opens: file.onDisk ? (mark?.location ?? { file: file.path, line: 1 }) : undefined,
  };
}

/** A heading that shows the findings of the files below it, or nothing when it has no rows. */
export function filesGroup(
  label: string,
  icon: Icon,
  paths: (string | undefined)[],
  children: Row[],
  markOf: MarkOf,
): Row[] {
  if (children.length === 0) return [];
  const mark = markOf(paths);
  return [{ key: label, label, description: mark?.description, icon: mark ? [icon[0], mark.icon[1]] : icon, children }];
}

/** The files as a tree of folders under one heading, without the folders that they all share. */
export function folderGroup(label: string, icon: Icon, files: BundleFile[], markOf: MarkOf): Row[] {
  return filesGroup(label, icon, pathsOf(files), folderRows(files, markOf), markOf);
}

export function folderRows(files: BundleFile[], markOf: MarkOf, depth = sharedDepth(files)): Row[] {
  const folders = new Map<string, BundleFile[]>();
  const here: BundleFile[] = [];
  for (const file of files) {
    const [name = '', ...below] = file.path.split('/').slice(depth);
    if (below.length === 0) here.push(file);
    else if (folders.has(name)) folders.get(name)?.push(file);
    else folders.set(name, [file]);
  }
  const folderRow = (inside: BundleFile[]): Row[] => {
    const end = sharedDepth(inside);
    const label = inside[0]?.path.split('/').slice(depth, end).join('/') ?? '';
    return filesGroup(label, ['folder'], pathsOf(inside), folderRows(inside, markOf, end), markOf);
  };
  return [...[...folders.values()].flatMap(folderRow), ...here.map((file) => fileRow(file, markOf))];
}

export function pathsOf(files: BundleFile[]): string[] {
  return files.map(({ path }) => path);
}

/** How many leading folders all the files have in common. */
function sharedDepth(files: BundleFile[]): number {
  const folders = files.map(({ path }) => path.split('/').slice(0, -1));
  const first = folders[0] ?? [];
  const parting = first.findIndex((name, depth) => folders.some((other) => other[depth] !== name));
  return parting === -1 ? first.length : parting;
}

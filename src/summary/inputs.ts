/**
 * Cuts a tree of folders into inputs that can be opened one at a time, by names alone. What may belong to one install
 * stays in one input, where the diagnosis tells installs apart by their contents.
 */
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import {
  archiveEnding,
  identifyByName,
  inHost,
  InputError,
  inRoot,
  isBundleFolder,
  isInstallDirectory,
  isLitter,
  isNamedLikeLogs,
  isSecret,
} from '../bundle';
import { counted } from '../words';

export interface Input {
  path: string;
  /** Nothing says that it is a run, so it is no fault if it holds no log. */
  doubtful?: boolean;
  /** Why it is not to be opened. */
  refusal?: string;
}

export interface FindOptions {
  signal?: AbortSignal;
  /** Of files and folders under one path. Those inside bundles are not looked at. */
  mostEntries?: number;
}

/** A file or folder, with the installer's logs and the bundles that it is or holds. */
interface Entry {
  name: string;
  kind: 'bundle' | 'installer-log' | 'host-log' | 'log' | 'folder';
  installerLogs: number;
  bundles: number;
  inputs: Input[];
  /** Inputs that opening a folder around them would leave out. */
  apart: Input[];
}

/** One install leaves no more bundles than this, and no more logs of unknown kind in one folder. */
const few = 8;

/** A folder of one of these names tells what its logs are, so it is opened with the folder around it. */
const bundleParts = new Set<string>([...Object.values(inRoot), ...Object.values(inHost)]);

/** Each input once, however the paths overlap. Throws an `InputError` past `mostEntries`. */
export async function findInputs(paths: string[], options: FindOptions = {}): Promise<Input[]> {
  const found = new Map<string, Input>();
  for (const path of paths) {
    for (const input of await inputsUnder(path, options)) {
      const real = input.refusal ? input.path : await realpath(input.path).catch(() => input.path);
      if (!found.has(real)) found.set(real, input);
    }
  }
  return [...found.values()];
}

async function inputsUnder(top: string, { signal, mostEntries = 2_000_000 }: FindOptions): Promise<Input[]> {
  // Opening it says what is wrong with it.
  if (!(await stat(top).catch(() => undefined))?.isDirectory()) return [{ path: top }];
  const realTop = await realpath(top);
  let seen = 0;

  async function folderEntry(path: string): Promise<Entry | undefined> {
    signal?.throwIfAborted();
    const own = { name: basename(path), installerLogs: 0, bundles: 0, inputs: [{ path }], apart: [] };
    const isInstall = isInstallDirectory(path);
    if (!isInstall && isBundleFolder(path)) return { ...own, kind: 'bundle', bundles: 1 };
    const children = await readdir(path, { withFileTypes: true }).catch(() => undefined);
    if (!children) return { ...own, kind: 'folder', inputs: [], apart: [{ path }] };
    if ((seen += children.length) > mostEntries) {
      const limit = counted(mostEntries, 'file or folder', 'files and folders');
      throw new InputError(`${top} holds more than the limit of ${limit}. Give the folders of the runs.`);
    }
    const found: (Entry | undefined)[] = [];
    for (const child of children.filter(({ name }) => !isLitter(name))) {
      const inner = join(path, child.name);
      if (child.isDirectory()) found.push(await folderEntry(inner));
      else if (child.isFile()) found.push(fileEntry(inner));
      else if (child.isSymbolicLink() && !isInstall) found.push(await linkEntry(inner));
    }
    const entries = withoutUnpackedArchives(found.filter((entry) => entry !== undefined));
    if (entries.length === 0 && !isInstall) return undefined;
    const counts = { installerLogs: total(entries, 'installerLogs'), bundles: total(entries, 'bundles') };
    const apart = entries.flatMap((entry) => entry.apart);
    const folder = { ...own, ...counts, kind: 'folder', apart } as const;
    // The installer leaves a log in whatever folder it is started from, so that may be a folder of runs too.
    const others = entries.filter(({ kind, installerLogs }) => kind === 'folder' && installerLogs > 0);
    const hasCluster = children.some(({ name }) => name === 'metadata.json');
    if (isInstall && (hasCluster || counts.bundles - total(others, 'bundles') <= few)) {
      return { ...folder, installerLogs: 1, apart: [...apart, ...others.flatMap(({ inputs }) => inputs)] };
    }
    const inputs = entries.flatMap((entry) => entry.inputs);
    const isPart = bundleParts.has(own.name) && counts.bundles + counts.installerLogs === 0 && inputs.length > 0;
    if (isPart) return { ...folder, kind: 'host-log' };
    if (counts.bundles > few || !isOneJob(entries)) return { ...folder, inputs };
    return { ...folder, inputs: [{ path, doubtful: inputs.every(({ doubtful }) => doubtful) }] };
  }

  /** What a link within the tree leads to is found where it really is. */
  async function linkEntry(path: string): Promise<Entry | undefined> {
    const target = await realpath(path).catch(() => undefined);
    const way = target === undefined ? '..' : relative(realTop, target);
    if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return undefined;
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    if (!isFolder && fileEntry(path)?.inputs[0]?.doubtful !== false) return undefined;
    const refusal = target
      ? 'It is a link that leads outside the folder, and was not followed. Give it as a path of its own.'
      : 'It is a link that leads nowhere.';
    const apart = [{ path, refusal }];
    return { name: basename(path), kind: 'folder', installerLogs: 0, bundles: 0, inputs: [], apart };
  }

  const { inputs = [], apart = [] } = (await folderEntry(top)) ?? {};
  if (inputs.length + apart.length === 0) return [{ path: top }];
  return [...inputs.map((input) => (input.path === top ? { path: top } : input)), ...apart];
}

function fileEntry(path: string): Entry | undefined {
  const name = basename(path);
  const { kind } = identifyByName(name);
  if (isSecret(path.replaceAll(sep, '/'))) return undefined;
  const inputs = [{ path, doubtful: kind === 'log' && !isNamedLikeLogs(name) }];
  const entry = { name, installerLogs: 0, bundles: 0, inputs, apart: [] };
  if (archiveEnding.test(name)) return { ...entry, kind: 'bundle', bundles: 1 };
  if (kind === 'installer-log') return { ...entry, kind, installerLogs: 1 };
  return kind === 'other' ? undefined : { ...entry, kind: kind === 'log' ? kind : 'host-log' };
}

/** An archive beside its unpacked folder is the same run. */
function withoutUnpackedArchives(entries: Entry[]): Entry[] {
  const names = new Set(
    entries.filter(({ bundles, installerLogs }) => bundles + installerLogs).map(({ name }) => name),
  );
  return entries.filter(
    ({ name }) => !archiveEnding.test(name) || !names.has(name.replace(archiveEnding, '').replace(/ \(\d+\)$/, '')),
  );
}

function total(entries: Entry[], key: 'installerLogs' | 'bundles'): number {
  return entries.reduce((sum, entry) => sum + entry[key], 0);
}

/** Whether a folder's entries may be the parts of one install. */
function isOneJob(entries: Entry[]): boolean {
  const ofKind = (...kinds: Entry['kind'][]): Entry[] => entries.filter(({ kind }) => kinds.includes(kind));
  const [logs, bundles] = [ofKind('installer-log', 'host-log', 'log'), ofKind('bundle')];
  const folders = ofKind('folder').filter(({ inputs }) => inputs.length > 0);
  const installerLogs = total(entries, 'installerLogs');
  if (total(folders, 'installerLogs') > 1) return false;
  if (logs.length + bundles.length + folders.length === 1) return logs.length === 1;
  // Each host of an agent-based install is gathered by itself.
  const gatherings = total(entries, 'bundles') - Math.max(0, bundles.filter(isAgentGather).length - 1);
  if (installerLogs === 0 && gatherings > 1) return false;
  if (folders.length > 0 && ofKind('installer-log').length === 0) {
    // A job's own log lies above its steps' folders. Notes may lie anywhere, and so may other runs' bundles.
    const areNotes = logs.length > 0 && logs.every(({ inputs }) => inputs[0]?.doubtful);
    if (areNotes || (bundles.length > 1 && !bundles.every(isAgentGather))) return false;
  }
  if (logs.length > 0) return folders.length <= 2 && (logs.length <= few || ofKind('host-log').length > 0);
  if (folders.length === 0) return bundles.length > 1;
  // One step of a job installs, and another gathers.
  const isHalf = (entry: Entry): boolean => entry.installerLogs > 0 !== entry.bundles > 0;
  return installerLogs === 1 && folders.length + bundles.length === 2 && [...folders, ...bundles].every(isHalf);
}

function isAgentGather({ name }: Entry): boolean {
  return name.startsWith('agent-gather');
}

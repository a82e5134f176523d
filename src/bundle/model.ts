import type { TimeHint } from '../logs';
import type { DiskText } from './disk-text';
import type { FailureKind, FailureStage } from './gather-record';
import type { Quote } from './location';

export type FileKind =
  | 'installer-log' // .openshift_install.log
  | 'journal' // of one unit, unit-status/<unit>.log included
  | 'whole-journal' // journal.log.gz, journal.export, journal.logs
  | 'container-log'
  | 'serial'
  | 'unit-status' // unit-status/<unit>.txt
  | 'gather-log'
  | 'log' // any other text that may be a log: console output, a paste
  | 'failed-units'
  | 'service-record'
  | 'inspect'
  | 'network'
  | 'resource'
  | 'rendered-asset'
  | 'cluster-api' // the installer's local control plane, its logs included
  | 'gather-record'
  | 'secret' // credentials, state, Ignition configs: listed, never scanned
  | 'other';

export interface BundleFile {
  /** As in `Location.file`. */
  path: string;
  kind: FileKind;
  /** The `Root.path` of the log bundle that holds it, if any. */
  root?: string;
  /** The `Host.id` of the host that it came from. */
  host?: string;
  /** For journals, unit status and service records: the unit, without `.service`. */
  unit?: string;
  /** For container logs and `.inspect` files: the container's name. */
  container?: string;
  /** Where its text lies: in the user's own file or in a private copy. Absent when it is not text. */
  onDisk?: DiskText;
  /** Whether `onDisk` is the user's own file, which an editor can open in place. */
  inPlace: boolean;
  /** Bytes of text, or of the file when it is not text. */
  size: number;
  /** Changes whenever the text does. */
  stamp: string;
  /** Of the user's own file: stays the same over refreshes for as long as text is only added at its end. */
  lineage?: string;
  /** Of the user's own file: when it was last written, in epoch milliseconds. */
  modifiedAt?: number;
  /** No bytes, or a journal with nothing but its header and `-- No entries --`. */
  empty: boolean;
  /** Made from another file of the bundle for browsing, such as one unit of a journal export. Never scanned. */
  derivedFrom?: string;
  /** For a log of a must-gather: the `namespace/name` of its pod. */
  pod?: string;
  /** It lies in no bundle, and has output of `oc get` or `oc describe` in it. */
  hasObjects?: boolean;
}

/** One life of a container. A restart is a new run with a new id. */
export interface ContainerRun {
  id: string;
  log?: string;
  inspect?: string;
  attempt?: number;
  state?: 'created' | 'running' | 'exited' | 'unknown';
  exitCode?: number;
  reason?: string;
  outOfMemory?: boolean;
  /** Epoch milliseconds. */
  startedAt?: number;
  finishedAt?: number;
  /** The line of the `.inspect` file that tells how it ended. */
  result?: Quote;
}

export interface Container {
  name: string;
  /** `pods` holds podman's containers on the bootstrap host. */
  folder: 'containers' | 'pods';
  /** `namespace/name` of its Kubernetes pod. */
  pod?: string;
  /** Oldest first. */
  runs: ContainerRun[];
}

export interface FailedUnit {
  /** With its suffix: `crio.service`. */
  name: string;
  listed: Quote;
  /** Paths of its files in `unit-status/`. */
  status?: string;
  journal?: string;
}

/** Decide by `kind` and `stage`; `message` is only for showing. */
export interface GatherFailure {
  /** Absent when a later release recorded a kind that this one does not know. */
  kind?: FailureKind;
  stage: FailureStage;
  message: string;
  source: Quote;
}

export interface Host {
  /** Unique in the bundle: the path of its folder. */
  id: string;
  /** `bootstrap`, or the name or address that it was gathered under. */
  name: string;
  role: 'bootstrap' | 'control-plane' | 'worker' | 'unknown';
  root?: string;
  /** Gathering tried this host and got nothing. */
  empty: boolean;
  /** Why gathering got nothing or less, from the gather record, `gather.log` or the installer's log. */
  gatherFailure?: GatherFailure;
  failedUnits: FailedUnit[];
  containers: Container[];
}

/** One gathering's tree of files. An install directory or an Assisted Installer archive holds several. */
export interface Root {
  /** Its folder's path; empty when that is the path that was opened. */
  path: string;
  /** `cluster` is the layout of `oc adm must-gather` and `oc adm inspect`. */
  layout: 'bootstrap' | 'agent' | 'assisted' | 'cluster';
  /** Roughly when it was gathered, in epoch milliseconds, from its id or its contents. */
  gatheredAt?: number;
}

/** Something that could not be read, and why. */
export interface Problem {
  file: string;
  message: string;
}

/** What a path holds. Plain data: `OpenBundle` owns the private copies that it points to. */
export interface Bundle {
  /** The absolute path that was opened, or the name given to text. */
  source: string;
  name: string;
  kind: 'folder' | 'install-directory' | 'archive' | 'file';
  roots: Root[];
  /** Sorted by path. */
  files: BundleFile[];
  hosts: Host[];
  time: TimeHint;
  /** False when nothing in the bundle gives the year, so that `time.near` is a fixed stand-in. */
  yearKnown: boolean;
  problems: Problem[];
}

export interface Limits {
  /** Bytes that one archive may unpack to, inner archives included. */
  unpackedBytes: number;
  /** How many times its own size an archive may unpack to, once it is past `expansionFromBytes`. */
  expansion: number;
  expansionFromBytes: number;
  /** Files and folders in one archive, or in one folder. */
  entries: number;
  /** Layers of archive and compression around one file. A `.tar.gz` is two. */
  nesting: number;
}

export interface OpenOptions {
  /** In place of `defaultLimits`, for as long as the bundle is open. */
  limits?: Partial<Limits>;
  signal?: AbortSignal;
  /** Called with the path of each file or member as it is taken in. */
  onProgress?: (path: string) => void;
  /** Called once when a pipe or stream stays open and has little to give, with the bytes that it has given. */
  onWaiting?: (bytes: number) => void;
}

export interface OpenBundle {
  readonly bundle: Bundle;
  /** Looks at the path again and replaces `bundle`. An unchanged file is not read, and stays the same object. */
  refresh(options?: OpenOptions): Promise<void>;
  /** Removes the private copies. */
  close(): Promise<void>;
}

/** The input cannot be analysed at all. The message is one line for the user, and names the cause. */
export class InputError extends Error {}

const logKinds: ReadonlySet<FileKind> = new Set<FileKind>([
  'installer-log',
  'journal',
  'whole-journal',
  'container-log',
  'serial',
  'unit-status',
  'gather-log',
  'log',
]);

/** Whether the file is lines of a log, as opposed to a record of state. */
export function isLog(file: BundleFile): boolean {
  return logKinds.has(file.kind) && file.onDisk !== undefined;
}

/** Whether the file may hold objects of the cluster's API. */
export function holdsState(file: BundleFile): boolean {
  return (file.kind === 'resource' || file.hasObjects === true) && file.onDisk !== undefined;
}

/** Whether the file is a log of a must-gather, which is judged only where the cluster's state points to it. */
export function isClusterLog({ roots }: Bundle, file: BundleFile): boolean {
  return isLog(file) && roots.some(({ path, layout }) => layout === 'cluster' && path === file.root);
}

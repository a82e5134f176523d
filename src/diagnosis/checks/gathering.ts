/** What several checks ask about the gathering that is being judged. */
import type { BundleFile, Host, Quote } from '../../bundle';
import { listed } from '../../words';
import type { CheckContext } from './check';

export function fileAt({ files }: CheckContext, path: string | undefined): BundleFile | undefined {
  return files.find((file) => file.path === path && file.onDisk !== undefined);
}

/** The readable files whose path is `ending` or ends in `/ending`. */
export function filesNamed({ files }: CheckContext, ending: string): BundleFile[] {
  const inFolder = `/${ending}`;
  return files.filter(({ path, onDisk }) => onDisk !== undefined && (path === ending || path.endsWith(inFolder)));
}

export function hostOf({ bundle }: CheckContext, file: BundleFile): Host | undefined {
  return bundle.hosts.find((host) => host.id === file.host);
}

/** How long before the file was gathered something happened, in milliseconds; undefined when either is unknown. */
export function ageOf({ bundle }: CheckContext, file: BundleFile, time: number | undefined): number | undefined {
  const gatheredAt = bundle.roots.find((root) => root.path === file.root)?.gatheredAt;
  return gatheredAt === undefined || time === undefined ? undefined : gatheredAt - time;
}

/** In agent-based and assisted installs the bootstrap host is itself the last control-plane host to join. */
export function isAssisted({ bundle }: CheckContext): boolean {
  return bundle.roots.some((root) => root.layout === 'agent' || root.layout === 'assisted');
}

/** The file that bootkube leaves when it has finished, if there is one. */
export function bootkubeDone(context: CheckContext): BundleFile | undefined {
  return context.files.find(({ kind, path }) => kind === 'rendered-asset' && path.endsWith('/.bootkube.done'));
}

/** Stands for a file or folder whose mere presence is the evidence. */
export function wholeOf(path: string): Quote {
  return { file: path, line: 1, text: '' };
}

export function timeOf(text: string | undefined): number | undefined {
  return Date.parse(text ?? '') || undefined;
}

/** For titles, which have room for a few names. */
export function listOf(names: string[]): string {
  return listed(names, 4);
}

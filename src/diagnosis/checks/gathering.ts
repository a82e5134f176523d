/** What several checks ask about the gathering that is being judged. */
import type { BundleFile, Host, Quote } from '../../bundle';
import type { CheckContext } from './check';

export const minute = 60_000;

/** The hosts of the gatherings that the context's files come from, empty ones included. */
export function gatheredHosts({ bundle, files }: CheckContext): Host[] {
  const roots = new Set(files.map((file) => file.root));
  return bundle.hosts.filter((host) => bundle.roots.length === 1 || roots.has(host.root));
}

export function fileAt({ files }: CheckContext, path: string | undefined): BundleFile | undefined {
  return files.find((file) => file.path === path && file.textPath !== undefined);
}

/** The readable files whose path is `ending` or ends in `/ending`. */
export function filesNamed({ files }: CheckContext, ending: string): BundleFile[] {
  return files.filter(({ path, textPath }) => textPath !== undefined && `/${path}`.endsWith(`/${ending}`));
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
  return bundle.roots.some((root) => root.layout !== 'bootstrap');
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

/** For titles: `a`, `a and b`, `a, b and c`, `a, b, c and 4 more`. */
export function listOf(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.length > 4 ? [...distinct.slice(0, 3), `${distinct.length - 3} more`] : distinct;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(' and ');
}

/** For prose: `12 minutes`, `3 hours`, `2 days`. */
export function durationOf(milliseconds: number): string {
  const minutes = Math.round(Math.abs(milliseconds) / minute);
  if (minutes < 120) return `${minutes} minute${minutes === 1 ? '' : 's'}`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}

import type { Bundle, BundleFile } from '../bundle';

const kindLabels: Partial<Record<BundleFile['kind'], string>> = {
  'installer-log': 'installer',
  'gather-log': 'gather',
  'container-log': 'container',
  serial: 'serial',
  log: 'paste',
};

/** What a clause's `from` can name: the kind of file, its host's role, and its unit or container. */
export function labelsOf(bundle: Bundle, file: BundleFile): string[] {
  const role = bundle.hosts.find((host) => host.id === file.host)?.role;
  return [kindLabels[file.kind], role, file.unit, file.container].filter((label) => label !== undefined);
}

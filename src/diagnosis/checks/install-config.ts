/** The install config, as bootkube's copy in the rendered assets has it. The user's own file is never opened. */
import { listAt, textAt, valueAt, type BundleFile, type Quote } from '../../bundle';
import type { CheckContext } from './check';
import { filesNamed } from './gathering';
import { firstLines } from './log-ends';
import { readYaml } from './yaml-document';

export interface InstallConfig {
  controlPlaneHosts?: number;
  /** The pod and service ranges. */
  internalRanges: { field: string; cidr: string; quote: Quote }[];
  machineRanges: string[];
  apiVips: string[];
  ingressVips: string[];
}

function texts(values: unknown[]): string[] {
  return values.filter((value) => typeof value === 'string');
}

async function readConfig(file: BundleFile): Promise<InstallConfig | undefined> {
  const manifest = await readYaml(file);
  const text = textAt(manifest?.value, 'data', 'install-config');
  if (!manifest || text === undefined) return undefined;
  const { parse } = await import('yaml');
  let config: unknown;
  try {
    config = parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
  const ranges = (field: string): string[] =>
    texts(listAt(config, 'networking', field).map((entry) => valueAt(entry, 'cidr') ?? entry));
  const [platform] = Object.values(Object(valueAt(config, 'platform')) as Record<string, unknown>);
  const vips = (field: string): string[] => texts([valueAt(platform, field), ...listAt(platform, `${field}s`)]);
  const replicas = valueAt(config, 'controlPlane', 'replicas');
  const lines = firstLines(file);
  return {
    controlPlaneHosts: typeof replicas === 'number' ? replicas : undefined,
    internalRanges: ['clusterNetwork', 'serviceNetwork'].flatMap((field) =>
      ranges(field).map((cidr) => ({
        field,
        cidr,
        quote: lines.find((line) => line.text.includes(cidr)) ?? manifest.quote('data', 'install-config'),
      })),
    ),
    machineRanges: ranges('machineNetwork'),
    apiVips: vips('apiVIP'),
    ingressVips: vips('ingressVIP'),
  };
}

export async function installConfig(context: CheckContext): Promise<InstallConfig | undefined> {
  const [file] = filesNamed(context, 'rendered-assets/openshift/manifests/cluster-config.yaml');
  return file && context.remember(file, 'install config', () => readConfig(file));
}

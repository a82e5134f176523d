/** Which version and platform it is, and how it was installed. */
import { pace, readBytes, type BundleFile, type Root } from '../bundle';
import { namesIn, plainText } from '../rules';
import type { Environment } from './analysis';
import { clusterOf, versionOf } from './attempts';
import type { Facts } from './facts';
import { messageOf } from './entries';
import type { Reading } from './logs';

/** These facts are logged early, so only this much of a file or step is read. */
const headBytes = 192 * 1024;

const known =
  'aws|azure|gcp|openstack|vsphere|baremetal|nutanix|ovirt|libvirt|ibmcloud|alibabacloud|powervs|external|none';

/** Statements of the platform, then the names of things that only one platform has. */
const stated = [
  new RegExp(String.raw`(?:^|\s)platform:\s+(${known}):`),
  new RegExp(String.raw`platformStatus:\s+(?:\S+\s+){0,30}?type: (${known})\b`, 'i'),
  new RegExp(String.raw`compatible with cluster platform (${known})\b`),
  new RegExp(String.raw`"infraID": ?"[^"]*",\s*"(${known})"`),
  new RegExp(String.raw`Running process: (${known}) infrastructure provider`),
  new RegExp(String.raw`\bplatform\.(${known})\.\w`),
];
const hinted: [string, RegExp][] = [
  [
    'aws',
    /\baws_(?:target|vpc|iam|route53|lb|s3)|\.aws\/credentials|\.ec2\.internal|\.compute\.internal|\bAWSCluster\b/,
  ],
  ['azure', /\bazurerm_|osServicePrincipal\.json|\bAzureCluster\b/],
  ['gcp', /\bgoogle_(?:compute|dns|storage)_|osServiceAccount\.json|\bGCPCluster\b|\.c\.[\w-]+\.internal/],
  ['openstack', /\bopenstack_(?:compute|networking|images)_|\bOpenStackCluster\b|\.novalocal\b/],
  ['vsphere', /\bvsphere(?:private)?_(?:virtual|import|tag|folder)|\bVSphereCluster\b/],
  ['baremetal', /\bironic_(?:node|deployment)|baremetalhost: /],
  ['alibabacloud', /\balicloud_\w|ignition\.platform\.id=aliyun/],
  ['ovirt', /\bovirt_(?:vm|template|image)/],
  ['libvirt', /\blibvirt_(?:domain|network|volume)/],
];

function environmentIn(text: string): Environment {
  const platform = stated.map((pattern) => pattern.exec(text)?.[1]).find((name) => name);
  return {
    version:
      /(?:io\.openshift\.release=|"metadata": \{\s+"name": "(?=\d)|Working towards |Cluster version is |Unable to apply |while reconciling |(?:ocp-release|okd|scos-release):)(\d+\.\d+\.\d+(?:-(?!x86|aarch|multi|ppc|s390)[\w.-]*\w)?)/.exec(
        text,
      )?.[1],
    distribution: /quay\.io\/(?:openshift\/okd|okd\/)|\d-0\.okd|-okd-scos/.test(text)
      ? 'OKD'
      : /openshift-release-dev\/ocp-/.test(text)
        ? 'OpenShift'
        : undefined,
    platform: platform?.toLowerCase() ?? hinted.find(([, pattern]) => pattern.test(text))?.[0],
    method: /Running bootkube bootstrap-in-place|bootstrap-in-place-for-live-iso|bootstrapInPlace:/.test(text)
      ? 'single-node'
      : undefined,
    clusterDomain: /\bapi(?:-int)?\.([\w-]{1,63}(?:\.[\w-]{1,63}){1,8})(?::6443|:22623| domain was)/.exec(text)?.[1],
  };
}

async function readHead({ cache }: Reading, file: BundleFile, start: number, end: number): Promise<Environment> {
  const what = `environment ${start}`;
  const length = Math.min(headBytes, end - start);
  return cache.remember(file, what, async () => {
    const last = cache.carry(file, what, () => ({ length: 0, environment: {} }));
    if (last?.length === length) return last.environment;
    await pace();
    let head: Buffer;
    try {
      head = readBytes(file.onDisk!, start, start + length);
    } catch {
      return {}; // The scan names a file that has gone.
    }
    const environment = environmentIn(plainText(head.toString()));
    if (last) Object.assign(last, { length, environment });
    return environment;
  });
}

const telling =
  /(?:^|\/)(?:cluster-config\.yaml|cluster-infrastructure-02-config\.yml|metadata\.json|image-references|config\.openshift\.io\/(?:clusterversions|infrastructures)\.yaml)$/;

function tellsOfHost({ kind, unit, host }: BundleFile, { hosts }: Reading['bundle']): boolean {
  const isOfBootstrap =
    kind === 'whole-journal' && hosts.some(({ id, role }) => id === host && role !== 'control-plane');
  return isOfBootstrap || unit === 'bootkube' || unit === 'release-image';
}

/** The domain of the cluster that a gathering came from, if its first files say. */
export async function clusterIn(reading: Reading, root: Root): Promise<string | undefined> {
  const files = reading.bundle.files.filter(({ path, onDisk }) => onDisk && path.startsWith(`${root.path}/`));
  for (const file of files.filter(({ path, unit }) => telling.test(path) || unit === 'bootkube')) {
    const { clusterDomain } = await readHead(reading, file, 0, file.size);
    if (clusterDomain) return clusterDomain;
  }
  return undefined;
}

export async function environmentOf(reading: Reading, { steps, logs, signs, complaints }: Facts): Promise<Environment> {
  const { files } = reading.bundle;
  const early = logs.filter(({ file }) => file.host === undefined || tellsOfHost(file, reading.bundle));
  const clues: Environment[] = [{ version: versionOf(steps, reading.catalogue), clusterDomain: clusterOf(steps) }];
  for (const file of files.filter(({ path, onDisk, kind }) => onDisk && kind !== 'secret' && telling.test(path))) {
    clues.push(await readHead(reading, file, 0, file.size));
  }
  for (const { file, section } of early.slice(0, 20))
    clues.push(await readHead(reading, file, section.start, section.end));
  for (const { last } of complaints.slice(0, 200)) {
    if (clues.some(({ clusterDomain }) => clusterDomain)) break;
    clues.push({ clusterDomain: namesIn(undefined, messageOf(last)).cluster });
  }

  const first = <K extends keyof Environment>(key: K): Environment[K] => clues.find((clue) => clue[key])?.[key];
  const version = first('version');
  const platform = first('platform');
  const saw = (id: RegExp): boolean => signs.some(({ marker }) => id.test(marker.id));
  const has = (layout: string): boolean => reading.bundle.roots.some((root) => root.layout === layout);
  const methods: [Environment['method'], boolean][] = [
    ['assisted', has('assisted')],
    ['agent', has('agent') || saw(/^(?:agent-wait|hosts-valid|host-stage)$/)],
    ['single-node', first('method') !== undefined || files.some(({ path }) => path.includes('log-bundle-bootstrap/'))],
    ['installer-provisioned', saw(/^infrastructure-started$/)],
    ['user-provisioned', platform === 'none' || (steps.some(({ phase }) => phase === 'config') && saw(/^api-wait$/))],
  ];
  return {
    version,
    distribution: version?.includes('okd') ? 'OKD' : first('distribution'),
    platform,
    method: methods.find(([, holds]) => holds)?.[0],
    clusterDomain: first('clusterDomain'),
  };
}

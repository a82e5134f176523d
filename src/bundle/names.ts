/** What a file's name tells, wherever the file is. */
import type { BundleFile } from './model';
import { inMustGather, inRoot } from './parts';
import { nameOf } from './paths';

export type Identity = Pick<BundleFile, 'kind' | 'unit' | 'container' | 'pod'>;

/** One pattern for all, as each of a must-gather's thousands of names is tried. */
const anyOf = (patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const litter = anyOf([
  /\/(__MACOSX|\.git|\.hg|\.svn|\.terraform|\.venv|node_modules|__pycache__)(\/|$)/,
  /\/(\._[^/]*|\.DS_Store|Thumbs\.db)$/,
  // Where our own gathering keeps its unfinished downloads.
  /\/\.gathering-[^/]+(\/|$)/,
  /[:\uF03A]Zone\.Identifier$/,
]);

/** What archivers, file managers and other tools leave behind. */
export function isLitter(path: string): boolean {
  return litter.test(`/${path}`);
}

const secretName = anyOf([
  /^\.openshift_install_state\.json/,
  /^(install|agent)-config.*\.ya?ml/,
  /^\.masters\.json$/,
  /\.(ign|iso|key|p12|pfx|env)(\.(bak|old|orig))?$/,
  /\.(tfstate|tfvars)(\.|$)/,
  /^kubeadmin-password$|(^|[.-])kubeconfig(-\w+)?(\.ya?ml)?$/,
  /^pull[-_]?secret(\.\w+)?$/,
  /^id_(rsa|dsa|ecdsa|ed25519)$/,
  /^Secret-.*\.yaml$/,
  /^secrets-names-with-annotations\.txt$/,
]);

/** A must-gather blanks the values of Secrets, and leaves the tokens in their annotations. */
export function isBlankedSecret(path: string): boolean {
  return /(^|\/)core\/secrets(\/[^/]+)?\.yaml$/.test(path);
}

/** Files that are credentials or hold them throughout. They are listed and never opened. */
export function isSecret(path: string): boolean {
  const name = plainName(path);
  if (/\.(logs?|inspect)$|\.(service|done)(\.txt)?$/.test(name)) return false;
  return /(^|\/)auth\/[^/]+$/.test(path) || isBlankedSecret(path) || secretName.test(name);
}

const compressedEnding = /\.(gz|xz|zst|bz2)$/;

/** What the name of an archive ends in. Only the contents decide how a file is read. */
export const archiveEnding = /\.(tar(\.gz|\.xz|\.zst|\.bz2)?|t[gx]z|tzst|tbz2?|zip)$/i;

export function isNamedLikePacked(name: string): boolean {
  return archiveEnding.test(name) || compressedEnding.test(name.toLowerCase());
}

/** The name without what compressing, downloading twice or mailing added to it. */
export function plainName(path: string): string {
  return nameOf(path)
    .replace(/ \(\d+\)/g, '')
    .replace(/(\.[A-Z]{2,7})+$/, (extensions) => extensions.toLowerCase())
    .replace(compressedEnding, '')
    .replace(/(\.logs?)\.txt$/, '$1');
}

export function unitOf(name: string): string {
  return name.replace(/\.(logs?|txt|json)$/, '').replace(/\.service$/, '');
}

/** Splits `<name>-<id>.log`. Before 4.8 podman's files have only the id, and people shorten or drop it. */
export function containerOf(fileName: string): { name: string; id: string } {
  const stem = fileName.replace(/\.(log|txt|inspect)$/, '');
  const [, name = stem, id = stem] = /^(.+)-([0-9a-f]{4,64}|(?=[a-f]*\d)[0-9a-f]{1,3})$/.exec(stem) ?? [];
  return { name, id };
}

/** The units whose journals the gather scripts and the Assisted Installer save, or that people are asked for. */
export const knownUnits: ReadonlySet<string> = new Set(
  `agent agent-register-cluster agent-register-infraenv apply-host-config approve-csr assisted-service bootkube
  chronyd corosync crio crio-configure image-customization install-to-disk ironic ironic-agent ironic-dnsmasq
  ironic-httpd ironic-ramdisk-logs kubelet machine-config-daemon-firstboot machine-config-daemon-host
  machine-config-daemon-pull machine-config-master-firstboot master-bmh-update master-update-bmh
  metal3-baremetal-operator NetworkManager node-image-pull openshift-azure-routes openshift-gcp-routes
  ovs-configuration pacemaker pcsd pivot progress release-image release-image-download release-image-pivot
  rpm-ostreed sssd start-cluster-installation`.split(/\s+/),
);

export function isWholeJournal(name: string): boolean {
  return /^journal(ctl)?(\.(logs?|txt|export))?$/.test(name);
}

const notLogs =
  /\.(ya?ml|json|toml|ini|conf|cfg|xml|html?|css|svg|md|rst|adoc|csv|lock|[cm]?[jt]sx?|map|py|go|rs|rb|java|[ch]|cpp|sh|bash|ps1|tf|j2|tpl|template|bu|service|crt|pem|pub|csr|sig|done|bak)$|^(LICENSE|README|NOTICE|Makefile|(Docker|Container)file|rendezvousIP|sha256sum)(\.txt)?$/i;

/** For a file that no layout accounts for. Text that is not plainly something else may be a log. */
export function identifyByName(path: string): Identity {
  const name = plainName(path);
  if (/^[._]?openshift[_-]install.*\.log(\.\d+)?$/.test(name)) return { kind: 'installer-log' };
  if (name === inRoot.gatherRecord) return { kind: 'gather-record' };
  if (name === inMustGather.timestamp || name === 'must-gather.logs') return { kind: 'other' };
  if (name === inRoot.gatherLog) return { kind: 'gather-log' };
  if (isWholeJournal(name)) return { kind: 'whole-journal' };
  if (/(^|[-_.])serial(console)?\.(log|txt)$/.test(name)) return { kind: 'serial' };
  if (/\.(logs?|txt)$/.test(name) && (knownUnits.has(unitOf(name)) || /\.service\.logs?$/.test(name))) {
    return { kind: 'journal', unit: unitOf(name) };
  }
  if (/(^|-)[0-9a-f]{12,64}\.log$/.test(name)) return { kind: 'container-log', container: containerOf(name).name };
  if (name.endsWith('.inspect')) return { kind: 'inspect', container: containerOf(name).name };
  if (/\.logs?(\.\d+)?$/.test(name)) return { kind: 'log' };
  return { kind: notLogs.test(name) || name.startsWith('.') ? 'other' : 'log' };
}

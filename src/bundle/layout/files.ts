/** Gives each file its kind, its root and its host. */
import type { Item } from '../intake/contents';
import type { BundleFile, Host, Root } from '../model';
import { containerOf, identifyByName, isWholeJournal, plainName, unitOf, type Identity } from '../names';
import { inHost, inInstallDirectory, inMustGather, inRoot } from '../parts';
import { childOf, nearest, within } from '../paths';
import { addHost, type Layout } from './landmarks';
import { identifyInMustGather } from './must-gather';

/** Where a gather script wrote a file that we do not know, only its name can make it a log. */
function logOnlyByName(path: string): Identity {
  const identity = identifyByName(path);
  return identity.kind === 'log' && !/\.logs?(\.\d+)?$/.test(plainName(path)) ? { kind: 'other' } : identity;
}

function identifyInHost(path: string): Identity | undefined {
  const name = plainName(path);
  const [folder, ...rest] = path.split('/');
  if (rest.length === 0) return name === inHost.failedUnits ? { kind: 'failed-units' } : undefined;
  switch (folder) {
    case inHost.journals:
      return isWholeJournal(name) ? { kind: 'whole-journal' } : { kind: 'journal', unit: unitOf(name) };
    case inHost.unitStatus:
      return { kind: name.endsWith('.log') ? 'journal' : 'unit-status', unit: unitOf(name) };
    case inHost.serviceRecords:
      return name.endsWith('.json') ? { kind: 'service-record', unit: unitOf(name) } : undefined;
    case inHost.containers:
    case inHost.pods: {
      const container = containerOf(name).name;
      if (name.endsWith('.inspect')) return { kind: 'inspect', container };
      return /\.(log|txt)$/.test(name) ? { kind: 'container-log', container } : logOnlyByName(path);
    }
    case inHost.network:
      return { kind: 'network' };
    case inHost.osState:
    case inHost.s390Info:
      return { kind: 'other' };
    default:
      return undefined;
  }
}

function identifyInAgentHost(path: string): Identity {
  const name = plainName(path);
  if (/(^|\/)var\/log\/openshift\/[^/]+\.json$/.test(path)) return { kind: 'service-record', unit: unitOf(name) };
  if (/^(ipaddr|iplink|iproute|resolv\.conf)$/.test(name)) return { kind: 'network' };
  if (/(^|\/)postgresql\/[^/]+-status$/.test(path)) return { kind: 'resource' };
  return identifyInHost(path) ?? logOnlyByName(path);
}

function identifyInAssisted(path: string): Identity {
  const name = plainName(path);
  if (/^cluster_(metadata|events)\.json$/.test(name)) return { kind: 'resource' };
  if (name.startsWith('cluster_manifest_')) return { kind: 'rendered-asset' };
  if (name === 'report.logs') return { kind: 'gather-log' };
  if (name === 'mount.logs') return { kind: 'other' };
  if (name === 'installer.logs') return { kind: 'journal', unit: 'installer' };
  if (name === 'assisted-installer-controller.logs') return { kind: 'container-log', container: unitOf(name) };
  return logOnlyByName(path);
}

function identifyInRoot(path: string): Identity | undefined {
  if (path.startsWith(`${inRoot.renderedAssets}/`)) return { kind: 'rendered-asset' };
  if (path.startsWith(`${inRoot.resources}/`)) return { kind: 'resource' };
  if (path.startsWith(`${inRoot.clusterApi}/`)) return { kind: 'cluster-api' };
  if (path.startsWith(`${inRoot.serial}/`)) return { kind: 'serial' };
  return undefined;
}

interface Place extends Identity {
  root?: Root;
  host?: Host;
}

function placeOf(path: string, layout: Layout): Place {
  if (`/${path}`.includes(`/${inInstallDirectory.clusterApi}/`)) return { kind: 'cluster-api' };
  const ofRoot = nearest(layout.roots, path);
  if (!ofRoot) return identifyByName(path);
  const { root } = ofRoot;
  if (root.layout === 'cluster') {
    const above = ofRoot.namespace === undefined ? '' : `${inMustGather.namespaces}/${ofRoot.namespace}`;
    const identity = identifyInMustGather(childOf(above, within(ofRoot.folder, path)));
    // What the user put beside its folders is no part of it.
    return identity ? { ...identity, root } : identifyByName(path);
  }
  const ofHost = nearest(layout.hosts, path);
  // A host of the Assisted Installer may hold a whole bundle, with hosts of its own.
  if (ofHost && ofHost.layout !== 'cluster' && ofHost.host.root === root.path) {
    const rest = within(ofHost.folder, path);
    const identify = { bootstrap: identifyInHost, agent: identifyInAgentHost, assisted: identifyInAssisted };
    const identity = identify[ofHost.layout](rest) ?? identifyInRoot(rest) ?? identifyByName(rest);
    const ofWorkstation = identity.kind === 'installer-log' || identity.kind === 'gather-record';
    return Object.assign({ root, host: ofWorkstation ? undefined : ofHost.host }, identity);
  }
  const rest = within(ofRoot.folder, path);
  if (root.layout === 'assisted') return { ...identifyInAssisted(rest), root };
  // The bootstrap host's failed units lie beside its folder, not in it.
  const inBootstrap = rest.startsWith(`${inRoot.bootstrap}/`);
  if (inBootstrap || rest === inHost.failedUnits || rest.startsWith(`${inHost.unitStatus}/`)) {
    const host = addHost(layout, root, childOf(root.path, inRoot.bootstrap), 'bootstrap', 'bootstrap');
    return {
      ...(identifyInHost(inBootstrap ? within(inRoot.bootstrap, rest) : rest) ?? identifyByName(rest)),
      root,
      host,
    };
  }
  return { ...(identifyInRoot(rest) ?? identifyByName(rest)), root };
}

/** `empty` is left for the text to decide. A lone file is tried as a log whatever its name. */
export function placeFile(item: Item, layout: Layout, lone: boolean): BundleFile {
  const { path, onDisk, inPlace, size, stamp, lineage, modifiedAt, derivedFrom } = item;
  const { root, host, ...byPath } = placeOf(derivedFrom ?? path, layout);
  let identity: Identity = byPath;
  if (item.secret) identity = { kind: 'secret' };
  else if (item.journal) identity = { kind: 'whole-journal' };
  else if (derivedFrom !== undefined) identity = { kind: 'journal', unit: item.unit };
  else if (onDisk === undefined && ['log', 'serial'].includes(identity.kind)) identity = { kind: 'other' };
  else if (lone && ['other', 'inspect', 'gather-record'].includes(identity.kind)) identity = { kind: 'log' };
  const file: BundleFile = Object.assign({ path, inPlace, size, stamp, empty: size === 0 }, identity);
  if (root) file.root = root.path;
  if (host) file.host = host.id;
  if (onDisk !== undefined) file.onDisk = onDisk;
  if (lineage !== undefined) Object.assign(file, { lineage, modifiedAt });
  if (derivedFrom !== undefined) file.derivedFrom = derivedFrom;
  return file;
}

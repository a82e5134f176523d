/** Quick judgements about what is worth opening. */
import { existsSync, opendirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inAgentHost, inHost, inInstallDirectory, inMustGather, inRoot } from '../parts';
import { fileChunks, peek, type Chunks, type Member } from './chunks';
import { gunzip } from './decode';
import { decodeFile, isDecodedApart } from './decoders';
import { readHead } from './disk-file';
import { formatOf, headBytes, isPacked } from './format';
import { tarMembers } from './tar';
import { zipMembers } from './zip';

const bundleLandmarks = [
  `${inRoot.bootstrap}/${inHost.journals}`,
  `${inRoot.bootstrap}/${inHost.containers}`,
  `${inRoot.bootstrap}/${inHost.serviceRecords}/release-image.json`,
  `${inRoot.renderedAssets}/openshift`,
  inHost.failedUnits,
  inHost.unitStatus,
  inAgentHost.journal,
  `${inAgentHost.folder}/${inAgentHost.journal}`,
  'cluster_events.json',
  `${inHost.journals}/kubelet.log`,
  `${inHost.journals}/bootkube.log`,
  inRoot.gatherRecord,
  inMustGather.clusterScoped,
];

const hostLandmarks = [inHost.journals, inHost.failedUnits];

/** The names in a folder, but no more than `most`: some hold millions. */
function someNames(folder: string, most: number): string[] {
  const names: string[] = [];
  try {
    const entries = opendirSync(folder);
    try {
      for (let entry; names.length < most && (entry = entries.readSync());) names.push(entry.name);
    } finally {
      entries.closeSync();
    }
  } catch {
    // What is no folder, or cannot be listed, shows no landmarks.
  }
  return names;
}

export function isBundleFolder(folder: string): boolean {
  const holds = (...path: string[]): boolean => existsSync(join(folder, ...path));
  return (
    bundleLandmarks.some((landmark) => holds(landmark)) ||
    someNames(join(folder, inRoot.masters), 10).some((host) =>
      hostLandmarks.some((landmark) => holds(inRoot.masters, host, landmark)),
    ) ||
    (holds(inMustGather.timestamp) && holds('event-filter.html')) ||
    someNames(join(folder, inRoot.serial), 10).some((name) => name.endsWith('-serial.log'))
  );
}

/** A gathered bundle has the installer's log at its root too, but never its state. */
export function isInstallDirectory(folder: string): boolean {
  return (
    existsSync(join(folder, inInstallDirectory.state)) ||
    (existsSync(join(folder, inInstallDirectory.log)) && !isBundleFolder(folder))
  );
}

/**
 * Whether a folder is a bundle or an install directory, or holds a bundle under the name that it
 * was gathered with. A few dozen system calls, and never a walk. False for what cannot be read.
 */
export function looksLikeBundle(folder: string): boolean {
  return (
    isBundleFolder(folder) ||
    isInstallDirectory(folder) ||
    someNames(folder, 200).some((name) =>
      /^(log-bundle(-\d{14})?(\.tar(\.gz)?)?|agent-gather.*\.tar\.xz|logs_host_[\da-f-]{36}|(must-gather|inspect)\.local\.\d+|cluster-snapshot-\d{14}.*)$/.test(
        name,
      ),
    )
  );
}

export function isNamedLikeLogs(name: string): boolean {
  return /(?<![a-z])logs?(?![a-z])|bundle|gather|inspect|snapshot|journal|serial|console/i.test(
    name.replace(/(ca|crc)[-_]?bundle/, ''),
  );
}

/** Whether a folder holds at most `most` entries at all depths. It stops counting there. */
export function isSmallFolder(folder: string, most: number): boolean {
  const found = [folder];
  for (const path of found) {
    for (const name of someNames(path, most + 1)) found.push(join(path, name));
    if (found.length > most + 1) return false;
  }
  return true;
}

const trial = { members: 50, memberBytes: 1024 * 1024 };

async function membersOf(file: string): Promise<AsyncIterable<Member> | undefined> {
  const format = formatOf(readHead(file));
  if (format === 'zip') return zipMembers(file);
  const raw = fileChunks(file);
  const unpacked: Chunks =
    format === 'gzip' ? gunzip(raw) : isDecodedApart(format) ? decodeFile({ format, file }) : raw;
  const { head, chunks } = await peek(unpacked, headBytes);
  if (formatOf(head) === 'tar') return tarMembers(chunks);
  await chunks[Symbol.asyncIterator]().return?.();
  return undefined;
}

/**
 * Whether a packed file shows no sign of logs in its first members. Install directories often hold
 * the installer's own tarball, disk images and mirrored releases, and bundles under any name.
 */
export async function isUnrelatedArchive(file: string): Promise<boolean> {
  if (!isPacked(formatOf(readHead(file)))) return false;
  try {
    const members = await membersOf(file);
    if (!members) return statSync(file).size > trial.memberBytes;
    let count = 0;
    for await (const member of members) {
      const { name } = member;
      if (
        isNamedLikeLogs(name) ||
        /(^|\/)(bootstrap|control-plane|rendered-assets|namespaces|cluster-scoped-resources)\/|^cluster_|_.*\.tar/.test(
          name,
        )
      ) {
        return false;
      }
      if (++count > trial.members || (member.type === 'file' && member.size > trial.memberBytes)) return true;
    }
    return true;
  } catch {
    return false; // Unpacking it reports the damage.
  }
}

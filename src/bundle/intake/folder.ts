/** Walks a folder. Calls are synchronous, as thousands of them cost less so, and `pace` keeps the process responsive. */
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { counted } from '../../words';
import { LimitError } from '../limits';
import { InputError } from '../model';
import { archiveEnding, isLitter, isSecret } from '../names';
import { inInstallDirectory } from '../parts';
import { childOf, parentOf, printableName, within } from '../paths';
import { pace } from '../turns';
import { describeFailure, noContents, type Contents, type Intake } from './contents';
import { listed, stampOf, takeDiskFile, type DiskFile } from './disk-file';
import { isInstallDirectory, isNamedLikeLogs, isSmallFolder, isUnrelatedArchive, looksLikeBundle } from './recognise';

/** Gives what was found before when `stamp` is unchanged, and otherwise calls `take` with it. */
export type Remember = (
  key: string,
  stamp: string,
  take: (before?: Contents) => Promise<Contents>,
) => Promise<Contents>;

/** Where the installer unpacks its own programs. */
const installerFolders = new Set(['terraform', 'cluster-api', 'boot-artifacts']);

const smallFolderEntries = 300;

/** An install directory is often a working folder, with mirrors, checkouts and other clusters beside the logs. */
function belongsToInstall(folder: string): boolean {
  const name = basename(folder);
  if (installerFolders.has(name) || isInstallDirectory(folder)) return false;
  return (
    name === inInstallDirectory.clusterApi ||
    isNamedLikeLogs(name) ||
    looksLikeBundle(folder) ||
    isSmallFolder(folder, smallFolderEntries)
  );
}

/** An archive that was unpacked where it lies would be counted twice. It is only listed when the folder has it all. */
function withoutUnpackedArchives(parts: Contents[], archives: Map<Contents, DiskFile>): Contents[] {
  const sizes = new Map(parts.flatMap(({ items }) => items.map(({ path, size }) => [path, size] as const)));
  return parts.map((part) => {
    const archive = archives.get(part);
    if (!archive || part.items.length === 0 || part.problems.length > 0) return part;
    const stem = archive.path.replace(archiveEnding, '');
    const holdsAll = (folder: string): boolean =>
      folder !== archive.path &&
      part.items.every(({ path, size }) => sizes.get(childOf(folder, within(archive.path, path))) === size);
    return holdsAll(parentOf(archive.path)) || holdsAll(stem) ? listed(archive) : part;
  });
}

export async function takeFolder(top: string, intake: Intake, remember: Remember): Promise<Contents[]> {
  const own = noContents();
  const parts = [own];
  const realTop = realpathSync(top);
  const archives = new Map<Contents, DiskFile>();
  let entries = 0;

  async function takeFile(found: DiskFile, inInstall: boolean): Promise<Contents> {
    const { path, file, stats } = found;
    if (isSecret(path)) return listed(found, { secret: true });
    const contents = await remember(path, stampOf(stats), async (before) => {
      intake.onProgress?.(path);
      if (inInstall && !isNamedLikeLogs(basename(file)) && (await isUnrelatedArchive(file))) return listed(found);
      try {
        return await takeDiskFile(found, path, intake, before);
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        return { ...listed(found), problems: [{ file: path, message: `It was not opened: it ${error.reason}` }] };
      }
    });
    if (contents.archive) archives.set(contents, found);
    return contents;
  }

  /** Whether a link is read as the file that it points to. A linked folder is walked where it really is. */
  function follows(file: string, path: string): boolean {
    // A copy of a host's /etc is full of links into that host's system.
    if (/(^|\/)etc\//.test(path)) return false;
    const target = relative(realTop, realpathSync(file));
    if (target.split(sep)[0] === '..' || isAbsolute(target)) {
      own.problems.push({ file: path, message: 'It is a link that leads outside the folder, and was not followed.' });
      return false;
    }
    return !isSecret(target.replaceAll(sep, '/')) && !statSync(file).isDirectory();
  }

  async function walk(folder: string, folderPath: string, withinInstall: boolean): Promise<void> {
    const children = readdirSync(folder, { withFileTypes: true });
    const isInstall = children.some(({ name }) => name.startsWith('.openshift_install')) && isInstallDirectory(folder);
    for (const child of children) {
      if (++entries > intake.limits.entries) {
        const reason = `holds more than the limit of ${counted(intake.limits.entries, 'file or folder', 'files and folders')}. Open the bundle's own folder.`;
        throw new LimitError(top, reason);
      }
      await pace(intake.signal);
      const file = join(folder, child.name);
      const path = childOf(folderPath, printableName(child.name));
      if (isLitter(child.name)) continue;
      let found: DiskFile | undefined;
      try {
        if (child.isDirectory()) {
          const isEtcdData = child.name === 'etcd' && basename(folder) === inInstallDirectory.clusterApi;
          if (isEtcdData || (isInstall && !belongsToInstall(file))) continue;
          await walk(file, path, (withinInstall || isInstall) && !isNamedLikeLogs(child.name));
          own.folders.push(path);
        } else if (!child.isSymbolicLink() || follows(file, path)) {
          found = { path, file, stats: statSync(file) };
          if (found.stats.isFile()) parts.push(await takeFile(found, withinInstall || isInstall));
          else own.problems.push({ file: path, message: 'It is a pipe, socket or device, and was not read.' });
        }
      } catch (error) {
        intake.signal?.throwIfAborted();
        if (error instanceof InputError) throw error;
        own.problems.push({ file: path, message: describeFailure(error) });
        if (found) parts.push(listed(found));
      }
    }
  }

  await walk(top, '', false);
  return withoutUnpackedArchives(parts, archives);
}

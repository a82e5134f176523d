/** Which files belong to the attempt that is judged. An install directory keeps the bundles of earlier ones. */
import type { Bundle, BundleFile, Problem, Root } from '../bundle';

/** A bundle's id is in the workstation's local time, whose zone is not known. */
const widestZone = 15 * 3_600_000;

function isInside(path: string, root: Root): boolean {
  return root.path === '' || path.startsWith(`${root.path}/`);
}

/** The installer's own log, without the copies of it that gathering puts into bundles. */
export function installerOutput({ files }: Bundle, logs: BundleFile[]): BundleFile[] {
  const all = files.filter((file) => file.kind === 'installer-log' && logs.includes(file));
  const originals = all.filter(({ root }) => !root);
  const kept = originals.length > 0 ? originals : all.slice(-1);
  return logs.filter((file) => kept.includes(file) || (file.kind === 'log' && file.host === undefined));
}

/** Leaves out, and reports, the bundles that a newer one replaces or that are older than the attempt. */
export function filesToJudge(bundle: Bundle, attemptStart: number | undefined, problems: Problem[]): BundleFile[] {
  const gathered = bundle.roots
    .filter((root) => root.layout === 'bootstrap' && root.path !== '' && root.gatheredAt !== undefined)
    .filter((root) => !bundle.roots.some((outer) => outer !== root && outer.path !== '' && isInside(root.path, outer)))
    .sort((a, b) => b.gatheredAt! - a.gatheredAt!);
  const newest = gathered.find((root) => bundle.hosts.some((host) => !host.empty && isInside(`${host.id}/`, root)));
  const left = gathered.filter((root) => {
    const replaced = newest !== undefined && root.gatheredAt! < newest.gatheredAt!;
    const earlier = bundle.kind === 'install-directory' && root.gatheredAt! + widestZone < (attemptStart ?? -Infinity);
    if (replaced || earlier) {
      const why = replaced ? 'a newer bundle is beside it' : 'it is older than the latest attempt';
      problems.push({ file: root.path, message: `not judged, because ${why}; open it by itself for its own verdict` });
    }
    return replaced || earlier;
  });
  return bundle.files.filter(({ path }) => !left.some((root) => isInside(path, root)));
}

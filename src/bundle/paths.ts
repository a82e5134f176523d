/** Paths within a bundle: separated by `/`, and empty for the path that was opened. */

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `path` as seen from `folder`, which holds it. */
export function within(folder: string, path: string): string {
  return folder === '' ? path : path.slice(folder.length + 1);
}

/** The nearest folder around `path` that is a key of `folders`. */
export function nearest<T>(folders: ReadonlyMap<string, T>, path: string): T | undefined {
  // Each step up makes and looks up a long string, so a few folders are sooner tried one by one.
  if (folders.size <= 4) {
    const around = [...folders.keys()].filter(
      (folder) => folder === '' || (path[folder.length] === '/' && path.startsWith(folder)),
    );
    return around.length > 0 ? folders.get(around.sort().at(-1)!) : undefined;
  }
  for (let folder = parentOf(path); ; folder = parentOf(folder)) {
    const found = folders.get(folder);
    if (found !== undefined || folder === '') return found;
  }
}

/** A name that cannot move a terminal's cursor or break a line. */
export function printableName(name: string): string {
  return name.replace(/\p{Cc}/gu, '\uFFFD');
}

const maxPathLength = 4096;

/** The path of an archive's member, kept inside the archive whatever its name claims. */
export function memberPath(name: string): string {
  const plain = name.replace(/^\.\/|\/$/g, '');
  if (name.length <= maxPathLength && !/^[./]|\/[./]|\/$|[^ -[\]-~]/.test(plain)) return plain;
  return printableName(name.slice(-maxPathLength))
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.' && part !== '..')
    .join('/');
}

/** By code unit, so that the order is the same in every locale. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0;
}

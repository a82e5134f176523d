import assert from 'node:assert/strict';
import {
  openBundle,
  readText,
  type Bundle,
  type BundleFile,
  type OpenBundle,
  type OpenOptions,
} from '../../../src/bundle';
import { tar, writeFile, writeTree, type Tree } from '../../fixtures/archives';

/** Opens a tree as a folder, bytes as a file, or a path, and closes it after `look`. */
export async function check(
  input: Tree | Buffer | string,
  look: (bundle: Bundle, opened: OpenBundle) => unknown,
  options?: OpenOptions,
): Promise<void> {
  const path = typeof input === 'string' ? input : Buffer.isBuffer(input) ? writeFile('sent', input) : writeTree(input);
  const opened = await openBundle(path, options);
  try {
    await look(opened.bundle, opened);
  } finally {
    await opened.close();
  }
}

/** For trees with names that not every file system allows. */
export function checkPacked(tree: Tree, look: (bundle: Bundle) => unknown): Promise<void> {
  return check(tar(tree), look);
}

export function fileAt(bundle: Bundle, path: string): BundleFile {
  const file = bundle.files.find((file) => file.path === path);
  assert.ok(file, `${path} is not among ${bundle.files.map((file) => file.path).join(', ')}`);
  return file;
}

export function textOf(bundle: Bundle, path: string): Promise<string> {
  return readText(fileAt(bundle, path));
}

/** From each path to its kind, followed by its unit or container. */
export function kinds(bundle: Bundle): Record<string, string> {
  return Object.fromEntries(
    bundle.files.map(({ path, kind, unit, container }) => [path, [kind, unit, container].filter(Boolean).join(' ')]),
  );
}

export function hosts(bundle: Bundle): string[] {
  return bundle.hosts.map(({ name, role, empty }) => `${name} ${role}${empty ? ' empty' : ''}`);
}

export function problems(bundle: Bundle): string[] {
  return bundle.problems.map(({ file, message }) => `${file}: ${message}`);
}

import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { mkdtemp, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../bundle';
import { printable } from '../../logs';

export interface Output {
  path: string;
  /** Whether an existing file may be replaced. */
  replace?: boolean;
}

/** Throws an `InputError` unless `output` can be written without changing `source` or losing a file. */
export function checkOutput({ path, replace }: Output, source = ''): void {
  const shown = printable(path);
  const folder = dirname(resolve(path));
  if (!existsSync(folder)) throw new InputError(`Cannot write ${shown}: its folder does not exist.`);
  if (isAbsolute(source) && existsSync(source)) {
    const real = existsSync(path) ? realpathSync.native(path) : join(realpathSync.native(folder), basename(path));
    const way = relative(realpathSync.native(source), real);
    if (way === '') throw new InputError(`${shown} is the original, which is never changed. Choose another name.`);
    if (way.split(sep)[0] !== '..' && !isAbsolute(way)) {
      throw new InputError(`${shown} is inside the original, and would be read as part of it. Choose another folder.`);
    }
  }
  try {
    if (!replace && lstatSync(path, { throwIfNoEntry: false })) {
      throw new InputError(`${shown} already exists. Remove it or choose another name.`);
    }
  } catch (error) {
    throw explained(error, path);
  }
}

/** Has `write` fill a draft in a private folder beside the output. The output appears whole or not at all. */
export async function writeWhole({ path, replace }: Output, write: (draft: string) => Promise<void>): Promise<void> {
  const { onExit } = await import('signal-exit');
  let folder: string | undefined;
  const clean = (): void => (folder ? rmSync(folder, { recursive: true, force: true }) : undefined);
  const forget = onExit(clean);
  try {
    folder = await mkdtemp(join(dirname(path), '.unfinished-'));
    const draft = join(folder, 'draft');
    await write(draft);
    // Claims the name. A hard link would do both steps at once, but USB sticks have none.
    if (!replace) await writeFile(path, '', { flag: 'wx' });
    await rename(draft, path);
  } catch (error) {
    throw explained(error, path);
  } finally {
    clean();
    forget();
  }
}

/** Throws an `InputError` when the file exists or cannot be written. */
export async function writeNewFile(path: string, text: string): Promise<void> {
  checkOutput({ path });
  await writeWhole({ path }, (draft) => writeFile(draft, text));
}

function explained(error: unknown, path: string): unknown {
  const { errno, path: culprit } = (error ?? {}) as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno ?? 0)?.[1];
  if (!reason) return error;
  const other = culprit && culprit !== path && !culprit.includes('.unfinished-') ? ` (${culprit})` : '';
  return new InputError(printable(`Cannot write ${path}: ${reason}${other}.`));
}

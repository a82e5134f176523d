import { getSystemErrorMap } from 'node:util';

import type { BundleFile, Limits, OpenOptions, Problem } from '../model';
import { Damage, type Chunks } from './chunks';
import type { Copies } from './copies';

/** A file as its bytes describe it, before its place in the bundle is known. */
export interface Item extends Pick<
  BundleFile,
  'path' | 'onDisk' | 'inPlace' | 'size' | 'stamp' | 'lineage' | 'modifiedAt' | 'derivedFrom'
> {
  /** Of a file that has a `lineage`: a digest by which to tell later that it still begins with this text. */
  print?: string;
  secret?: boolean;
  /** For the text of a journal export. */
  journal?: { hostName?: string };
  /** For a file that is derived from one. */
  unit?: string;
}

/** What was found at a path. */
export interface Contents {
  items: Item[];
  /** Those that are listed as such; an empty one is known in no other way. */
  folders: string[];
  problems: Problem[];
  /** Whether any of it came out of an archive. */
  archive: boolean;
  /** The private copies that were made for it. */
  copies: string[];
}

export function noContents(): Contents {
  return { items: [], folders: [], problems: [], archive: false, copies: [] };
}

/** One reading of a path. */
export interface Intake extends OpenOptions {
  limits: Limits;
  copies: Copies;
  /** Gets the members that are secrets, and then no text is copied. */
  takeSecret?: (path: string, size: number, chunks: Chunks) => Promise<void>;
}

/** A sentence about a file that could not be read. Any other error is not the file's fault, and is thrown on. */
export function describeFailure(error: unknown, subject = 'It'): string {
  if (error instanceof Damage) return error.message;
  const { errno = 0, code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === undefined) throw error;
  return `${subject} cannot be read: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`;
}

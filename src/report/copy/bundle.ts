import { pipeline, type Writable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { InputError, isNamedLikePacked, type Bundle, type BundleFile } from '../../bundle';
import { tar, type Member } from './archive';
import { asJournalExport } from './journal-export';
import { checkOutput, isStream, writeWhole } from './output';
import { notesName, redactionNotes, type Redaction } from './redaction';
import { Redactor } from './redactor';
import { holdsOnlySecrets, learnBundleSecrets } from './secret-files';

export interface RedactOptions {
  /** Also replace domains, host names and addresses, in contents and paths. */
  standIns?: boolean;
  /** Replace an existing file, as after a Save dialog's question. The original is refused even so. */
  replace?: boolean;
  /** Takes the copy in place of a file. `output` then only names it in messages. */
  stream?: Writable;
  signal?: AbortSignal;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

/** A name to suggest for the copy. It keeps the bundle's id, which may be all that gives the logs' year. */
export function redactedName({ name }: Pick<Bundle, 'name'>): string {
  const id = /(?:log-bundle|agent-gather)-\d[\d-]*\d/.exec(name)?.[0];
  return `${id ?? 'logs'}-redacted.tar.gz`;
}

/**
 * Writes a copy without secrets that opens as the same bundle: a gzip tar, or plain text for a lone log whose
 * `output` is not named like one. Memory does not grow with the bundle. On any failure no output is left.
 * Throws an `InputError` when `output` exists, lies in the original or cannot be written.
 */
export async function redactBundle(bundle: Bundle, output: string, options: RedactOptions = {}): Promise<Redaction> {
  const { signal, onProgress, replace, stream } = options;
  const target = { path: output, replace, stream };
  const asArchive = /\.(?:tar\.gz|tgz)$/i.test(output) || (isStream(target) && bundle.kind !== 'file');
  checkOutput(target, bundle.source);
  if (!asArchive && (bundle.kind !== 'file' || isNamedLikePacked(output))) {
    throw new InputError('The copy is a gzip tar. Give it a name that ends in .tar.gz.');
  }

  const files = bundle.files.filter(({ derivedFrom, path }) => derivedFrom === undefined && path !== notesName);
  const copied = files.filter((file) => !reasonToLeaveOut(file));
  if (copied.length === 0) throw new InputError(`${bundle.name} holds no text that could be shared.`);
  const total = 2 * copied.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const redactor = new Redactor(bundle, await learnBundleSecrets(bundle, signal), options.standIns ?? false, (read) => {
    signal?.throwIfAborted();
    onProgress?.(Math.min((done += read), total), total);
  });

  const redaction = (): Redaction => ({
    files: copied.length,
    removed: redactor.removed,
    leftOut: files.flatMap((file) => {
      const reason = reasonToLeaveOut(file);
      return reason ? { file: redactor.path(file.path), reason } : [];
    }),
    damaged: bundle.problems.map(({ file, message }) => ({
      file: redactor.path(file),
      reason: redactor.text(message),
    })),
    ...(redactor.standInCounts && { standIns: redactor.standInCounts }),
  });

  const exports = new Set(bundle.files.map(({ derivedFrom }) => derivedFrom));
  function* members(): Generator<Member> {
    // A host that gave nothing is known only by its folder.
    for (const { id } of bundle.hosts) if (id !== '.') yield { path: redactor.path(id) };
    for (const file of copied) {
      const path = redactor.path(file.path).replace(/\.(xz|zst|bz2)$/, '');
      const text = redactor.redact(file, path);
      yield { path, content: exports.has(file.path) ? asJournalExport(text) : text };
    }
    yield { path: notesName, content: [redactionNotes(redaction())] };
  }

  await writeWhole(target, async function* (spool) {
    for (const file of copied) await redactor.learn(file);
    const [lone] = copied;
    if (!asArchive && lone) yield* redactor.redact(lone, redactor.path(lone.path));
    // An error destroys the gzip stream, and so reaches its reader.
    else yield* pipeline(tar(members(), spool), createGzip(), () => {}) as AsyncIterable<Buffer>;
    signal?.throwIfAborted();
  });
  return redaction();
}

function reasonToLeaveOut(file: BundleFile): string | undefined {
  if (holdsOnlySecrets(file)) return 'it holds credentials';
  return file.onDisk === undefined ? 'it was not read as text, so it cannot be checked' : undefined;
}

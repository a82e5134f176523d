/** Turns one file or stream into text files, through whatever is wrapped around them. */
import { statSync } from 'node:fs';
import { counted, size as sizeInWords } from '../../words';
import { LimitError } from '../limits';
import { InputError } from '../model';
import { isLitter, isSecret } from '../names';
import { childOf, memberPath } from '../paths';
import { pace } from '../turns';
import { discard, fileChunks, peek, type Chunks, type Member } from './chunks';
import { describeFailure, noContents, type Contents, type Intake, type Item } from './contents';
import { Copy, removeCopies } from './copies';
import { gunzip, toLineFeeds, utf16ToUtf8 } from './decode';
import { decodeFile, isDecodedApart } from './decoders';
import { explainBinary, formatOf, headBytes, isPacked } from './format';
import { writeJournal, type JournalText } from './journal-text';
import { tarMembers } from './tar';
import { zipMembers } from './zip';

export interface Source {
  path: string;
  /** Where its members go, if it has any: its own path, unless it is the path that was opened. */
  inside: string;
  chunks: Chunks;
  /** Absent for a stream. */
  size?: number;
  /** The file that holds exactly these bytes. */
  file?: string;
}

/** Names under which a user expects logs, and so must be told when none were read. */
const promisesLogs = /\.(logs?|txt|export|journal~?|7z|rar|t?bz2|t?zst|t?gz|t?xz|zip|tar)$/;

interface Job extends Contents {
  intake: Intake;
  name: string;
  packedBytes: number;
  unpackedBytes: number;
  entries: number;
  /** How often each path has occurred. */
  paths: Map<string, number>;
  /** Holds all its texts, one after the other. */
  texts?: Copy;
  /** Inner archives that wait in a copy until the archive around them is done. */
  waiting: [Source, number][];
}

/** Damage becomes `problems`. Throws an `InputError` past a limit, and then leaves no copy behind. */
export async function unpack(source: Source, intake: Intake): Promise<Contents> {
  const job: Job = {
    ...noContents(),
    intake,
    name: source.path,
    packedBytes: source.size ?? 0,
    unpackedBytes: 0,
    entries: 0,
    paths: new Map(),
    waiting: [],
  };
  try {
    await take(job, source.file ? source : { ...source, chunks: metered(job, source.chunks, true) }, 0);
    for (const [inner, depth] of job.waiting) {
      await take(job, inner, depth);
      await removeCopies([inner.file as string]);
    }
    job.texts?.close();
  } catch (error) {
    job.texts?.abandon();
    await removeCopies(job.copies);
    throw error;
  }
  const { items, folders, problems, archive, copies } = job;
  return { items, folders, problems, archive, copies };
}

function checkSize(job: Job, bytes: number): void {
  const { unpackedBytes, expansion, expansionFromBytes } = job.intake.limits;
  if (bytes > unpackedBytes) {
    throw new LimitError(job.name, `unpacks to more than the limit of ${sizeInWords(unpackedBytes)}.`);
  }
  if (job.unpackedBytes > Math.max(expansionFromBytes, job.packedBytes * expansion)) {
    throw new LimitError(job.name, `unpacks to more than the limit of ${expansion} times its own size.`);
  }
}

/** Counts what a decompressor gives, or what a stream of unknown size does. */
async function* metered(job: Job, chunks: Chunks, packed = false): Chunks {
  for await (const chunk of chunks) {
    if (packed) job.packedBytes += chunk.length;
    else job.unpackedBytes += chunk.length;
    checkSize(job, Math.max(job.unpackedBytes, packed ? job.packedBytes : 0));
    await pace(job.intake.signal);
    yield chunk;
  }
}

function allocate(job: Job): string {
  const copy = job.intake.copies.allocate();
  job.copies.push(copy);
  return copy;
}

function list(job: Job, path: string, size: number, secret = false): void {
  job.items.push({ path, size, inPlace: false, stamp: String(size), ...(secret && { secret }) });
}

function listCopy(job: Job, path: string, copy: string, more?: Partial<Item>): void {
  const size = statSync(copy, { throwIfNoEntry: false })?.size;
  if (size !== undefined) job.items.push({ path, onDisk: { path: copy }, size, inPlace: false, stamp: copy, ...more });
}

async function take(job: Job, source: Source, depth: number): Promise<void> {
  const { nesting } = job.intake.limits;
  if (depth > nesting) throw new LimitError(job.name, `is packed in more than the limit of ${nesting} layers.`);
  const known = job.items.length + job.waiting.length;
  try {
    const { head, chunks } = await peek(source.chunks, headBytes);
    try {
      await takeByFormat(job, { ...source, chunks }, head, depth);
    } finally {
      await discard(chunks);
    }
  } catch (error) {
    job.intake.signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    job.problems.push({ file: source.path, message: describeFailure(error) });
    if (job.items.length + job.waiting.length === known) list(job, source.path, source.size ?? 0);
  }
}

async function takeByFormat(job: Job, source: Source, head: Buffer, depth: number): Promise<void> {
  const { path, chunks, file } = source;
  const format = formatOf(head);
  if (job.intake.takeSecret && !isPacked(format)) return;
  // A zip is read from its end, and the others by another thread.
  if ((format === 'zip' || isDecodedApart(format)) && file === undefined) {
    const copy = new Copy(allocate(job));
    job.waiting.push([{ ...source, file: copy.path, chunks: fileChunks(copy.path) }, depth]);
    return copy.append(chunks).finally(() => copy.close());
  }
  switch (format) {
    case 'gzip':
    case 'xz':
    case 'zstd':
    case 'bzip2': {
      const inner = metered(job, format === 'gzip' ? gunzip(chunks) : decodeFile({ format, file: file as string }));
      return take(job, { ...source, file: undefined, chunks: inner }, depth + 1);
    }
    case 'tar':
      return takeMembers(job, source, tarMembers(chunks), depth + 1, false);
    case 'zip':
      return takeMembers(job, source, zipMembers(file as string), depth + 1, true);
    case 'journal-export':
      return takeJournal(job, source);
    case 'binary': {
      list(job, path, source.size ?? 0);
      if (source.inside === '' || promisesLogs.test(path)) {
        job.problems.push({ file: path, message: await explainBinary(head) });
      }
      return;
    }
    case 'text':
      return takeText(job, path, chunks);
    case 'carriage-returns':
      return takeText(job, path, toLineFeeds(chunks));
    case 'utf-16':
      // Peeking lets it refuse before there is a copy.
      return takeText(job, path, (await peek(utf16ToUtf8(head, chunks), 1)).chunks);
  }
}

async function takeText(job: Job, path: string, text: Chunks): Promise<void> {
  const copy = (job.texts ??= new Copy(allocate(job)));
  const start = copy.size;
  try {
    await copy.append(text);
  } finally {
    const onDisk = { path: copy.path, start, end: copy.size };
    job.items.push({
      path,
      onDisk,
      size: copy.size - start,
      inPlace: false,
      stamp: `${copy.path}:${start}:${copy.size}`,
    });
  }
}

async function takeJournal(job: Job, { path, chunks }: Source): Promise<void> {
  const journal: JournalText = { whole: allocate(job), units: new Map() };
  try {
    await writeJournal(chunks, journal, () => allocate(job));
  } finally {
    listCopy(job, path, journal.whole, { journal: { hostName: journal.hostName } });
    for (const [unit, copy] of journal.units) listCopy(job, `${path}/${unit}.log`, copy, { derivedFrom: path, unit });
  }
}

/** An archive may hold one name twice, as the Assisted Installer's does for two hosts of one name. Both are kept. */
function uniquePath(job: Job, path: string): string {
  const count = (job.paths.get(path) ?? 0) + 1;
  job.paths.set(path, count);
  return count === 1 ? path : uniquePath(job, `${path} (${count})`);
}

async function takeMembers(
  job: Job,
  { inside }: Source,
  members: AsyncIterable<Member>,
  depth: number,
  inflates: boolean,
): Promise<void> {
  const { limits, onProgress } = job.intake;
  job.archive = true;
  const taken = new Map<string, Item>();
  for await (const member of members) {
    if (member.type === 'unread') {
      for await (const chunk of metered(job, member.chunks)) void chunk;
      continue;
    }
    if (++job.entries > limits.entries) {
      throw new LimitError(
        job.name,
        `holds more than the limit of ${counted(limits.entries, 'file or folder', 'files and folders')}.`,
      );
    }
    await pace(job.intake.signal);
    const name = memberPath(member.name);
    if (name === '' || isLitter(name) || member.type === 'special') continue;
    if (member.type === 'folder') {
      job.folders.push(childOf(inside, name));
      continue;
    }
    const path = uniquePath(job, childOf(inside, name));
    onProgress?.(path);
    if (member.type === 'hard-link') {
      const target = taken.get(memberPath(member.target));
      if (target && isSecret(name)) list(job, path, target.size, true);
      else if (target) job.items.push({ ...target, path });
      continue;
    }
    checkSize(job, member.size);
    const first = job.items.length;
    const chunks = inflates ? metered(job, member.chunks) : member.chunks;
    if (isSecret(name)) {
      list(job, path, member.size, true);
      await job.intake.takeSecret?.(path, member.size, chunks);
    } else {
      await take(job, { path, inside: path, size: member.size, chunks }, depth);
    }
    const item = job.items[first];
    if (item?.path === path) taken.set(name, item);
  }
}

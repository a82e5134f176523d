/**
 * Learns the secrets that an output may repeat bare. Searching a whole bundle for secrets would take many times as
 * long as its analysis, so the question is turned round: where else do the output's own words stand?
 */
import { isTurnOver, nextTurn, readText, type Bundle } from '../../bundle';
import type { KnownSecrets } from './known';
import { nameEnding } from './names';
import { eachChunk, needsNeighbours, passagesOf, type PlacedLine } from './surroundings';
import { learnSecrets } from './text';

/** Up to this much text is simply searched whole. */
const smallBytes = 256 * 1024;

/** More text than this is read again only for an output with a word that looks like a secret. */
const largeBytes = 64 * 1024 * 1024;

/** A password may be any word, so the places that give one are looked up whatever the output holds. */
const passwordPlaces = [
  ...['passwo', 'passwd', 'passph', '_pass=', '_pass:', '_pass ', '"auth"', '"auth\\'],
  ...['ipmitool', 'racadm', 'sshpass', 'curl -', ' login -', 'mysql '],
];

/** What stands before a word that is given as a secret. */
const naming = new RegExp(String.raw`(?:${nameEnding}|bearer|\bvalue| -\w)[\\"']*(?:[=:>,] ?| +)[\\"']*$`, 'i');

/** In how many different settings a word is looked at before it counts as an ordinary word of the logs. */
const patience = { place: 2000, odd: 200, name: 8 };

/** A value and what names it stand within this many lines of each other. */
const nearLines = 12;

const shortest = 6;
/** Any text of `shortest` bytes holds four whole bytes at a multiple of this. */
const stride = 3;
const lead = 48;

interface Probe {
  bytes: Buffer;
  left: number;
  /** Only behind a secret's name, for a word that logs are full of. */
  asValue: boolean;
  seen: Set<string>;
}

/** Stricter than `looksSecret`: `OVNKubernetesV2`, `*v1.Pod`, `$HOME` and `1.2+el8` mix characters too. */
function isOdd(word: string): boolean {
  if (!/[A-Z!#$%^*]/.test(word)) return false;
  if (/^[^./:]*[A-Za-z\d][!#$%^*][^./:]*$/.test(word) && /[a-z]/.test(word) && /[A-Z\d]/.test(word)) return true;
  return word
    .split(/[._]/)
    .some(
      (part) =>
        part.length >= shortest &&
        /^[\w+~!#$-]+$/.test(part) &&
        /\d/.test(part) &&
        /[A-Z]/.test(part) &&
        /[a-z]/.test(part) &&
        !programWord.test(part),
    );
}

const programWord =
  /^(?:[A-Z]*[a-z]{3,})*(?:[Vv]\d(?:(?:alpha|beta)\d)?|IPv[46]|EC2|[Xx]509)(?:[A-Z]+[a-z]{2,})*$|\dT\d/;

/** How base64 spells a word at each of its three alignments, without the edges that depend on its neighbours. */
function inBase64(word: string): string[] {
  return [0, 1, 2].map((skip) => {
    const bytes = Buffer.from(word).subarray(skip);
    return bytes.toString('base64', 0, bytes.length - (bytes.length % 3));
  });
}

async function wordsOf(
  texts: Iterable<string>,
  signal?: AbortSignal,
): Promise<{ odd: Set<string>; names: Set<string> }> {
  const tokens = new Set<string>();
  for (const text of texts) {
    for (const token of text.split(/\\+(?:[nt]|u00..)?|[\s"'`…]+/)) if (token.length >= shortest) tokens.add(token);
    if (isTurnOver()) await nextTurn(signal);
  }
  const [odd, names] = [new Set<string>(), new Set<string>()];
  for (const token of tokens) {
    const parts = token.split(/%[2-7][\dA-F]|[,;()[\]{}<>=:/@&|?]+/).map((part) => part.replace(/\.+$/, ''));
    const long = parts.filter(({ length }) => length >= shortest);
    // Its own punctuation may cut a password into pieces that are all short.
    for (const word of long.length > 0 ? long : [token.replace(/^[([]|[.,;:)\]]+$/g, '')]) {
      if (isOdd(word)) odd.add(word.slice(0, 32));
      else if (/^(?=.*[a-z])(?=.*\d)[\w-]{8,48}$/i.test(word)) names.add(word);
    }
    if (isTurnOver()) await nextTurn(signal);
  }
  return { odd, names };
}

function hashOf(fourBytes: number): number {
  return Math.imul(fourBytes | 0x20202020, 0x9e3779b1) >>> 14;
}

/** Finds any of many words in bytes, in either case. */
class Probes {
  private readonly hashes = new Uint8Array(2 ** 18);
  private readonly byHash = new Map<number, { probe: Probe; shift: number }[]>();

  add(word: string, left: number, asValue = false): void {
    const probe = { bytes: Buffer.from(word), left, asValue, seen: new Set<string>() };
    if (probe.bytes.length < shortest) return;
    // Each four bytes stand for few words, however many words start or end alike.
    const crowd = (shift: number): number => this.byHash.get(hashOf(probe.bytes.readInt32LE(shift)))?.length ?? 0;
    for (let alignment = 0; alignment < stride; alignment++) {
      let shift = alignment;
      for (let other = shift; other + 4 <= probe.bytes.length; other += stride)
        if (crowd(other) <= crowd(shift)) shift = other;
      const hash = hashOf(probe.bytes.readInt32LE(shift));
      this.hashes[hash] = 1;
      const sharers = this.byHash.get(hash) ?? [];
      this.byHash.set(hash, sharers);
      sharers.push({ probe, shift });
    }
  }

  /** Where words stand behind something that they have not stood behind before, digits apart. */
  newPlaces(chunk: Buffer): number[] {
    const { hashes } = this;
    const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    const places: number[] = [];
    for (let at = 0, last = chunk.length - 4; at <= last; at += stride) {
      const hash = hashOf(view.getInt32(at, true));
      if (hashes[hash] !== 0) this.confirm(chunk, at, hash, places);
    }
    return places;
  }

  private confirm(chunk: Buffer, at: number, hash: number, places: number[]): void {
    let live = 0;
    for (const { probe, shift } of this.byHash.get(hash) ?? []) {
      const { bytes } = probe;
      if (probe.left <= 0) continue;
      live = 1;
      const start = at - shift;
      let same = 0;
      while (same < bytes.length && (((chunk[start + same] ?? 0) ^ bytes[same]!) & ~0x20) === 0) same++;
      if (same < bytes.length) continue;
      // A word that is all over the logs uses up its patience too, only more slowly.
      probe.left -= 0.01;
      const before = chunk.toString('latin1', Math.max(0, start - lead), start);
      if (probe.asValue && !naming.test(before)) continue;
      const setting = before.replace(/\d+/g, '') + chunk.toString('latin1', start + same, start + same + 24);
      if (probe.seen.has(setting)) continue;
      probe.seen.add(setting);
      probe.left--;
      places.push(start);
    }
    this.hashes[hash] = live;
  }
}

/** Each `@` that may end a login. */
function loginEnds(chunk: Buffer, seen: Set<string>): number[] {
  const places: number[] = [];
  for (let at = -1; seen.size < patience.place && (at = chunk.indexOf(0x40, at + 1)) >= 0;) {
    if (chunk.toString('latin1', at + 1, at + 5) === 'sha2') continue;
    const login = /:[^\s:"/]+$/.exec(chunk.toString('latin1', Math.max(0, at - 80), at))?.[0];
    if (login && !seen.has(login) && seen.add(login)) places.push(at);
  }
  return places;
}

/** Adds to `known` what the bundle's text files show to be secret among the words of `output`. */
export async function lookUp(
  output: Iterable<string>,
  bundle: Bundle,
  known: KnownSecrets,
  signal?: AbortSignal,
): Promise<void> {
  const files = bundle.files.filter(({ onDisk, derivedFrom, empty }) => onDisk && !derivedFrom && !empty);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total <= smallBytes) {
    for (const file of files) learnSecrets((await readText(file).catch(skipUnreadable)) ?? '', known);
    return;
  }
  const { odd, names } = await wordsOf(output, signal);
  if (total > largeBytes && odd.size === 0) return;

  const probes = new Probes();
  for (const place of passwordPlaces) probes.add(place, patience.place);
  for (const word of odd) for (const spelling of [word, ...inBase64(word)]) probes.add(spelling, patience.odd);
  for (const name of names) probes.add(name, patience.name, true);
  const logins = new Set<string>();

  for (const onDisk of files.map((file) => file.onDisk!)) {
    await eachChunk(onDisk, { overlap: 4096, signal }, (chunk, offset) => {
      const lines: string[] = [];
      const inBlocks: PlacedLine[] = [];
      let [end, number] = [-1, 0];
      for (const at of [...probes.newPlaces(chunk), ...loginEnds(chunk, logins)].sort((a, b) => a - b)) {
        if (at < end) continue;
        const start = chunk.lastIndexOf(10, at) + 1;
        for (let feed = end; feed >= 0 && feed < start; number++) feed = chunk.indexOf(10, feed + 1);
        end = (chunk.indexOf(10, at) + 1 || chunk.length + 1) - 1;
        const line = chunk.toString('utf8', start, end);
        // The numbers need only tell how far apart the lines are.
        if (needsNeighbours(line)) inBlocks.push({ line: number + 2, start: offset + start, end: offset + end });
        else lines.push(line);
      }
      if (lines.length > 0) learnSecrets(lines.join('\n'), known);
      if (inBlocks.length > 0)
        for (const { text } of passagesOf(onDisk, inBlocks, nearLines)) learnSecrets(text, known);
      return true;
    }).catch(skipUnreadable);
  }
}

/** A file that has gone since the analysis, which then had it among its problems or quoted it, teaches nothing. */
export function skipUnreadable(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
  return undefined;
}

/**
 * Finds any of a few thousand literals in bytes, ignoring ASCII case.
 *
 * It looks at the bytes one aligned 32-bit word at a time. A literal of 7 bytes or more holds a whole word
 * wherever it stands, and one of 11 or more holds two, so tables of the hashes of those words rule out nearly
 * every position without a branch that depends on the one before.
 */

export const shortestLiteral = 7;
const shortestForTwoWords = 11;

const tableBits = 16;
const shift = 32 - tableBits;
const fold = 0x20202020;
const firstFactor = 0x9e3779b1 | 0;
const secondFactor = 0x85ebca6b | 0;
const oneWord = 1;
const twoWords = 2;

/** Bytes that `LiteralIndex.find` can read as words: aligned, and with room past the end. */
export interface Haystack {
  bytes: Buffer;
  words: Int32Array;
}

export function haystack(capacity: number): Haystack {
  const memory = new ArrayBuffer(((capacity + 3) & ~3) + 8);
  return { bytes: Buffer.from(memory), words: new Int32Array(memory) };
}

export class LiteralIndex {
  private readonly flags = new Uint8Array(1 << tableBits);
  /** Per hash, the first of a linked list of entries, counted from 1. */
  private readonly heads = new Int32Array(1 << tableBits);
  /** Per entry: the next entry, the literal's number, and the offset of the hashed word in it. */
  private readonly entries: Int32Array;
  private readonly folded: Uint8Array[];

  /** The literals are ASCII, of `shortestLiteral` bytes or more. */
  constructor(literals: string[]) {
    this.folded = literals.map((literal) => Uint8Array.from(Buffer.from(literal, 'latin1'), (byte) => byte | 0x20));
    this.entries = new Int32Array(3 * (4 * literals.length + 1));
    const window = haystack(8);
    let entry = 0;
    this.folded.forEach((literal, number) => {
      const long = literal.length >= shortestForTwoWords;
      // Messages begin alike ("failed to "), so their ends tell them apart better.
      const from = literal.length - (long ? shortestForTwoWords : shortestLiteral);
      for (let offset = from; offset < from + 4; offset++) {
        window.bytes.set(literal.subarray(offset, offset + 8));
        const first = Math.imul(window.words[0]!, firstFactor);
        const hash = (long ? first + Math.imul(window.words[1]!, secondFactor) : first) >>> shift;
        this.flags[hash]! |= long ? twoWords : oneWord;
        this.entries.set([this.heads[hash]!, number, offset], 3 * ++entry);
        this.heads[hash] = entry;
      }
    });
  }

  /** Appends to `found` the position and the number of each literal in the first `length` bytes, line by line. */
  find({ bytes, words }: Haystack, length: number, found: number[]): void {
    const { flags } = this;
    const count = length >> 2;
    let word = words[0]! | fold;
    for (let index = 0; index < count; index++) {
      const first = Math.imul(word, firstFactor);
      word = words[index + 1]! | fold;
      const short = first >>> shift;
      const long = (first + Math.imul(word, secondFactor)) >>> shift;
      if (((flags[short]! & oneWord) | (flags[long]! & twoWords)) === 0) continue;
      if (flags[short]! & oneWord) this.confirm(bytes, length, index << 2, short, found);
      if (flags[long]! & twoWords) this.confirm(bytes, length, index << 2, long, found);
    }
  }

  private confirm(bytes: Buffer, length: number, position: number, hash: number, found: number[]): void {
    const { entries, folded } = this;
    for (let entry = this.heads[hash]!; entry !== 0; entry = entries[3 * entry]!) {
      const number = entries[3 * entry + 1]!;
      const literal = folded[number]!;
      const start = position - entries[3 * entry + 2]!;
      if (start < 0 || start + literal.length > length) continue;
      let same = 0;
      while (same < literal.length && (bytes[start + same]! | 0x20) === literal[same]) same++;
      if (same === literal.length) found.push(start, number);
    }
  }
}

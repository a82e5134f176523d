import { detached, isPlaceholder, type Secret, type SecretKind } from './secret';
import { isLogWord } from './vocabulary';

const shortest = 6;
/** Three bits for each of `shortest` characters. */
const hashMask = 2 ** 18 - 1;
const longest = 4096;
const most = 20_000;

/** Secrets that were seen with their name in one place, to be found where they stand alone. */
export class KnownSecrets {
  private readonly kinds = new Map<string, SecretKind>();
  /** By the hash of a secret's first characters. One pass then finds any number of secrets. */
  private readonly lengths = new Map<number, Set<number>>();
  private readonly hashes = new Uint8Array(hashMask + 1);

  learn(written: string, kind: SecretKind): void {
    const value = written.trim();
    if (value.length < shortest || value.length > longest || this.kinds.size >= most) return;
    // The secrets inside a document are learnt one by one.
    if (this.kinds.has(value) || /^[[{]+\\*"/.test(value)) return;
    const forms = [value, value.replace(/\\+(.)/g, '$1'), decodePercent(value)];
    // A registry's `auth` is `user:password` in base64, and a Secret's data is base64 too.
    const decoded = /^[\w+/-]+={0,2}$/.test(value) ? Buffer.from(value, 'base64').toString('latin1').trim() : '';
    if (/^[!-~]+$/.test(decoded)) forms.push(decoded, decoded.replace(/^[^:]*:(?!\/\/)/, ''));

    for (const form of new Set(forms.map((one) => one.replace(/^[\\"\s]+|(?<![\\"\s])[\\"\s]+$/g, '')))) {
      if (
        form.length < shortest ||
        isPlaceholder(form) ||
        isLogWord(form) ||
        /^\d{1,7}$/.test(form) ||
        form.includes('\n')
      )
        continue;
      // Secrets also hold user names, regions and addresses, and those are no more than lower-case words.
      if (kind === 'Secret data' && /^[a-z\d.:/@_-]{0,31}$|^[a-z\d.-]+\.[a-z]+$|^https?:\/\/|\s|:$/.test(form))
        continue;
      // People choose passwords. Other secrets are random, so a short name in their place only refers to one.
      if (kind !== 'password' && form === value && /^[a-z._/-]{0,24}$/i.test(form)) continue;
      const escaped = JSON.stringify(form).slice(1, -1);
      const bytes = Buffer.from(form);
      const spellings = [form, escaped, JSON.stringify(escaped).slice(1, -1), encodeURIComponent(bytes.toString())];
      for (const spelling of [...spellings, bytes.toString('base64').replace(/=+$/, '')]) this.add(spelling, kind);
    }
  }

  find(text: string): Secret[] {
    if (this.kinds.size === 0) return [];
    const found: Secret[] = [];
    let hash = 0;
    let covered = 0;
    for (let at = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const start = at + 1 - shortest;
      if (this.hashes[hash] === 0 || start < covered) continue;
      for (const length of this.lengths.get(hash) ?? []) {
        const end = start + length;
        const kind = end <= text.length && this.kinds.get(text.slice(start, end));
        if (!kind || (length < 12 && insideWord(text, start, end))) continue;
        found.push({ start, end, kind });
        covered = Math.max(covered, end);
      }
    }
    return found;
  }

  private add(value: string, kind: SecretKind): void {
    let hash = 0;
    for (let at = 0; at < shortest; at++) hash = roll(hash, value.charCodeAt(at));
    this.hashes[hash] = 1;
    this.lengths.set(hash, (this.lengths.get(hash) ?? new Set<number>()).add(value.length));
    this.kinds.set(detached(value), kind);
  }
}

function roll(hash: number, unit: number): number {
  return ((hash << 3) ^ unit) & hashMask;
}

function insideWord(text: string, start: number, end: number): boolean {
  const joined = (at: number): boolean => at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
  return (joined(start) && text[start - 2] !== '\\') || joined(end);
}

function decodePercent(value: string): string {
  return value.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

import { isPlaceholder, type Secret, type SecretKind } from './secret';

const shortest = 6;
const longest = 4096;
const most = 20_000;

/** Passwords that people really choose and that logs also use as words. Chasing them would garble the errors. */
const logWords =
  /^(?:password|passwd|secret|secrets|redhat|openshift|kubernetes|kubeadmin|administrator|default|cluster|bootstrap|master|worker|ironic|metal3|installer|assisted|registry|vsphere|vmware|nutanix|openstack|postgres|service|system|unused|example|localhost|proxy|\d{1,7})$/i;

/** Secrets that were seen with their name in one place, to be found where they stand alone. */
export class KnownSecrets {
  private readonly kinds = new Map<string, SecretKind>();
  private readonly lengthsByPrefix = new Map<string, Set<number>>();
  private prefixes?: RegExp;

  learn(written: string, kind: SecretKind): void {
    const value = written.trim();
    if (value.length < shortest || value.length > longest || this.kinds.size >= most) return;
    if (this.kinds.has(value)) return;
    const forms = [value, value.replace(/\\+(.)/g, '$1'), decodePercent(value)];
    // A registry's `auth` is `user:password` in base64, and a Secret's data is base64 too.
    const decoded = /^[\w+/-]+={0,2}$/.test(value) ? Buffer.from(value, 'base64').toString('latin1').trim() : '';
    if (/^[!-~]+$/.test(decoded)) forms.push(kind === 'pull secret' ? decoded.replace(/^[^:]*:/, '') : decoded);

    for (const form of new Set(forms)) {
      if (form.length < shortest || isPlaceholder(form) || logWords.test(form) || form.includes('\n')) continue;
      // Secrets also hold user names, regions and addresses, and those are no more than lower-case words.
      if (kind === 'Secret data' && /^[a-z\d.:/@_-]{0,31}$|^https?:\/\/|\s/.test(form)) continue;
      const escaped = JSON.stringify(form).slice(1, -1);
      const bytes = Buffer.from(form);
      const spellings = [form, escaped, JSON.stringify(escaped).slice(1, -1), encodeURIComponent(bytes.toString())];
      for (const spelling of [...spellings, bytes.toString('base64').replace(/=+$/, '')]) this.add(spelling, kind);
    }
  }

  find(text: string): Secret[] {
    if (this.kinds.size === 0) return [];
    const pattern = (this.prefixes ??= new RegExp(
      [...this.lengthsByPrefix.keys()].map((prefix) => prefix.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'),
      'g',
    ));
    const found: Secret[] = [];
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const start = match.index;
      pattern.lastIndex = start + 1;
      for (const length of this.lengthsByPrefix.get(match[0]) ?? []) {
        const end = start + length;
        const kind = end <= text.length && this.kinds.get(text.slice(start, end));
        if (!kind || (length < 12 && insideWord(text, start, end))) continue;
        found.push({ start, end, kind });
        pattern.lastIndex = Math.max(pattern.lastIndex, end);
      }
    }
    return found;
  }

  private add(value: string, kind: SecretKind): void {
    const prefix = value.slice(0, shortest);
    const lengths = this.lengthsByPrefix.get(prefix) ?? new Set<number>();
    if (lengths.size === 0) this.prefixes = undefined;
    this.lengthsByPrefix.set(prefix, lengths.add(value.length));
    this.kinds.set(value, kind);
  }
}

function insideWord(text: string, start: number, end: number): boolean {
  const joined = (at: number): boolean => at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1));
  return (joined(start) && text[start - 2] !== '\\') || joined(end);
}

function decodePercent(value: string): string {
  return value.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Stand-ins for domains and host names. They are learnt from the whole bundle first, then replaced everywhere. */
import { detached } from '../redaction/secret';
import { isLogWord } from '../redaction/vocabulary';
import { domainEndings, isGeneric, publicDomains, wordStart } from './words';

const most = 2000;
const label = String.raw`[a-z\d][a-z\d-]{0,62}`;
const dotted = new RegExp(String.raw`(?<!\w-)${wordStart}${label}(?:\._?${label}){1,12}`, 'gi');
const atWordStart = new RegExp(wordStart, 'iy');
const name = String.raw`(${label}(?:\.${label}){0,12})`;
const setting = '(?:host_?name|node_?name|node|base_?(?:dns_)?domain|cluster_?name)';

/** Places where a word can only be a host's name or a domain. */
const hostPlaces = [
  String.raw`(?:https?|docker|ssh|ipmi|redfish[\w+-]{0,20})://(?:[^\s/@"]{1,200}@)?${name}`,
  String.raw`(?:resolve host(?:name)?:? |Collecting info from |system:node:|Set hostname to <)${name}`,
  String.raw`${setting}(?:=|\\{0,3}"?(?:: ?|=)\\{0,3}["'])${name}`,
  String.raw`(?:  |^|\\n)${setting}: ${name}(?=\r?$|\\)`,
  String.raw`\blookup ${name}(?: on |: )`,
  String.raw`\b[Nn]odes? \\{0,3}"${name}\\{0,3}"`,
  String.raw`^(?:search|domain) ${name}`,
  // The Assisted Installer's archive for one host.
  String.raw`(?:^|/)${name}_(?:bootstrap|master|worker|arbiter)_`,
  // A journal's host column.
  String.raw`\d:\d\d(?:\.\d+)?(?:[+-]\d\d:?\d\d| [A-Z]{3,4})? ${name} (?:kernel|[\w.@-]{1,64}\[\d+\]): `,
].map((place) => new RegExp(place, 'gim'));

const clusterDomain = new RegExp(String.raw`api-int\.${name}|\bapi\.${name}:6443`, 'gi');

export class NameStandIns {
  /** From a domain that is the user's own to its stand-in. */
  private readonly domains = new Map<string, string>();
  /** Names without dots that are replaced wherever they stand, also inside the names of pods and instances. */
  private readonly shortNames = new Set<string>();
  private readonly parts = new Map<string, string>();
  private shortPattern?: RegExp;

  get size(): number {
    return this.domains.size + this.parts.size;
  }

  learnFrom(text: string): void {
    for (const domain of distinct(text, clusterDomain)) {
      // A cluster is the user's own even below a public domain.
      const suffix = this.suffixOf(domain.split('.'));
      if (suffix && !suffix.standIn && suffix.start > 0) this.addDomain(domain);
      this.learnHost(domain);
    }
    for (const place of hostPlaces) for (const host of distinct(text, place)) this.learnHost(host);
    for (const word of new Set(text.match(dotted))) {
      // Go's identifiers have capitals inside them: `schema.Local`.
      const ending = word.slice(word.lastIndexOf('.') + 1);
      const isDomain = domainEndings.has(word === word.toUpperCase() ? ending.toLowerCase() : ending);
      if (isDomain) this.learnDomain(word.toLowerCase().split('.'));
    }
  }

  /** `host` is known to name a host, with or without its domain. */
  learnHost(host: string): void {
    const labels = host.toLowerCase().split('.');
    if (!/^[a-z\d.-]+$/i.test(host) || /^\d*$/.test(labels.at(-1) ?? '')) return;
    const suffix = this.suffixOf(labels);
    if (suffix && !suffix.standIn && labels.at(-1) !== 'localdomain') return;
    this.learnDomain(labels);
    this.addShortName(labels[0] ?? '');
  }

  replace(text: string): string {
    const seen = new Map<string, string>();
    const withoutDomains = text.replace(dotted, (word) => {
      const replaced = seen.get(word) ?? this.replaceDomain(word);
      seen.set(word, replaced);
      return replaced;
    });
    if (this.shortNames.size === 0) return withoutDomains;
    const longestFirst = (): string[] => [...this.shortNames].sort((a, b) => b.length - a.length);
    this.shortPattern ??= new RegExp(`(?:${longestFirst().join('|')})(?![a-z\\d])`, 'gi');
    return withoutDomains.replace(this.shortPattern, (short: string, offset: number) => {
      atWordStart.lastIndex = offset;
      return atWordStart.test(withoutDomains) ? this.replaceParts(short) : short;
    });
  }

  private learnDomain(labels: string[]): void {
    if (labels.length < 2 || this.suffixOf(labels)) return;
    const own = labels.slice(/^(?:co|com|org|net|ac|gov|edu)\.\w\w$/.test(labels.slice(-2).join('.')) ? -3 : -2);
    // `master-0.lab` is a host below a domain of one label, and keeps its job.
    if (own[0]?.split('-').every(isGeneric)) return this.addShortName(own[1] ?? '');
    this.addDomain(own.join('.'));
    this.addShortName(own[0] ?? '');
  }

  private addDomain(domain: string): void {
    if (this.domains.has(domain)) return;
    // `.internal` tells the platform, and resolvers treat `.local` apart.
    const ending = /\.(?:internal|local)$/.exec(domain)?.[0] ?? '.example';
    this.domains.set(detached(domain), `domain${this.domains.size + 1}${ending}`);
  }

  private addShortName(short: string): void {
    const isDistinct = short.split('-').some((part) => !isGeneric(part) && !isLogWord(part));
    if (isDistinct && short.length >= 4 && this.shortNames.size < most) this.shortNames.add(detached(short));
  }

  /** The longest known ending of a name. A public one has no stand-in. */
  private suffixOf(labels: string[]): { start: number; standIn?: string } | undefined {
    for (let start = 0; start < labels.length; start++) {
      const suffix = labels.slice(start).join('.');
      const standIn = this.domains.get(suffix);
      if (standIn || publicDomains.has(suffix)) return { start, standIn };
    }
    return undefined;
  }

  /** A file's or a pod's name may go on after the domain: `a.example.com.log`, `a.example.com-serial.log`. */
  private replaceDomain(word: string): string {
    const lower = word.toLowerCase();
    for (
      let end = lower.length;
      end > lower.indexOf('.');
      end = Math.max(lower.lastIndexOf('.', end - 1), lower.lastIndexOf('-', end - 1))
    ) {
      const labels = lower.slice(0, end).split('.');
      const suffix = this.suffixOf(labels);
      if (!suffix?.standIn) continue;
      const front = labels.slice(0, suffix.start).map((own) => this.replaceParts(own));
      return [...front, suffix.standIn].join('.') + word.slice(end);
    }
    return word;
  }

  private replaceParts(text: string): string {
    return text.toLowerCase().replace(/[a-z\d]+/g, (part) => {
      // A static pod is named after its host, as in `kube-apiserver-master-0.example.com`.
      if (isGeneric(part) || isLogWord(part)) return part;
      if (!this.parts.has(part)) this.parts.set(detached(part), `name${this.parts.size + 1}`);
      return this.parts.get(part) ?? part;
    });
  }
}

function distinct(text: string, pattern: RegExp): Set<string> {
  return new Set(Array.from(text.matchAll(pattern), (match) => (match[1] ?? match[2] ?? '').toLowerCase()));
}

import type { Bundle, BundleFile } from '../../bundle';
import type { KnownSecrets } from '../redaction/known';
import type { SecretKind } from '../redaction/secret';
import { blankOut, findSecrets, learnSecrets, within, type Search } from '../redaction/text';
import { AddressStandIns } from '../stand-ins/addresses';
import { NameStandIns } from '../stand-ins/names';
import { piecesOf } from './pieces';
import type { Redaction } from './redaction';

/** Reads a bundle's files twice: to learn its secrets and names, then to remove them. */
export class Redactor {
  readonly removed: Redaction['removed'] = [];
  private readonly standIns?: { names: NameStandIns; addresses: AddressStandIns };
  private readonly search: Search;

  constructor(
    private readonly bundle: Bundle,
    private readonly known: KnownSecrets,
    withStandIns: boolean,
    /** Told of each piece that was read. It may throw to cancel. */
    private readonly onRead: (length: number) => void,
  ) {
    this.search = { known };
    if (!withStandIns) return;
    this.standIns = { names: new NameStandIns(), addresses: new AddressStandIns() };
    this.search.holdsNames = (decoded) => this.rename(decoded) !== decoded;
    for (const { name } of bundle.hosts) this.standIns.names.learnHost(name);
  }

  get standInCounts(): Redaction['standIns'] {
    return this.standIns && { names: this.standIns.names.size, addresses: this.standIns.addresses.size };
  }

  async learn({ path, onDisk }: BundleFile): Promise<void> {
    this.standIns?.names.learnFrom(path);
    for await (const { text, start, end } of piecesOf(onDisk!)) {
      learnSecrets(text, this.known);
      this.standIns?.names.learnFrom(text.slice(start, end));
      if (/(?:^|\/)(?:hostname\.txt|(?:nodes|masters)\.list)$/.test(path)) {
        for (const name of text.split(/\s+/)) this.standIns?.names.learnHost(name);
      }
      this.onRead(end - start);
    }
  }

  /** The file's text without secrets, on the same lines. What goes is recorded under `copyPath`. */
  async *redact({ onDisk }: BundleFile, copyPath: string): AsyncGenerator<string> {
    const byKind = new Map<SecretKind, Redaction['removed'][0]>();
    let line = 1;
    const record = (kind: SecretKind): void => {
      const entry = byKind.get(kind) ?? { file: copyPath, kind, count: 0, firstLine: line };
      if (entry.count++ === 0) this.removed.push(entry);
      byKind.set(kind, entry);
    };

    for await (const { text, start, end, cut } of piecesOf(onDisk!)) {
      const own = text.slice(start, end);
      const secrets = within(findSecrets(text, this.search), { start, end });
      if (cut) record('line too long to check');
      let lineBreak = own.indexOf('\n');
      const countLinesTo = (offset: number): void => {
        for (; lineBreak >= 0 && lineBreak < offset; line++) lineBreak = own.indexOf('\n', lineBreak + 1);
      };
      for (const secret of secrets) {
        countLinesTo(secret.start);
        record(secret.kind);
      }
      countLinesTo(own.length);
      this.onRead(own.length);
      yield this.rename(blankOut(own, secrets));
    }
  }

  /** A short text, such as a message about a file. */
  text(text: string): string {
    return this.rename(blankOut(text, findSecrets(text, { known: this.known })));
  }

  path(path: string): string {
    // Windows spells the colons of an IPv6 address otherwise in a folder's name.
    const host =
      this.standIns && this.bundle.hosts.find(({ id, name }) => name.includes(':') && `${path}/`.startsWith(`${id}/`));
    const spelled = host ? host.id.replace(/[^/]+$/, host.name) + path.slice(host.id.length) : path;
    return spelled
      .split('/')
      .map((name) => this.text(name))
      .join('/');
  }

  private rename(text: string): string {
    return this.standIns ? this.standIns.addresses.replace(this.standIns.names.replace(text)) : text;
  }
}

/**
 * A bundle's text as its redacted copy would have it. Searching and reading see nothing else, so neither what matches
 * nor how long that takes depends on a secret.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Bundle, BundleFile } from '../bundle';
import { holdsOnlySecrets, learnBundleSecrets, Redactor } from '../report';

/** Some whole lines of a file. They are kept compressed, in about a tenth of their size. */
export interface Block {
  firstLine: number;
  lastLine: number;
  packed: Buffer;
}

interface Knowledge {
  redactor: Redactor;
  known: { size: number };
}

/** Changes when any of the files does. */
export function stampsOf(files: BundleFile[]): string {
  return JSON.stringify(files.map(({ path, stamp }) => [path, stamp]));
}

async function packed(pieces: AsyncIterable<string>): Promise<Block[]> {
  const blocks: Block[] = [];
  for await (const piece of pieces) {
    const text = piece.replaceAll('\r\n', '\n').replace(/^\uFEFF|\n$/g, '');
    const firstLine = (blocks.at(-1)?.lastLine ?? 0) + 1;
    const lastLine = firstLine + text.split('\n').length - 1;
    // A copy, as the result is a view of a far larger buffer.
    blocks.push({ firstLine, lastLine, packed: Buffer.from(deflateRawSync(text, { level: 1 })) });
  }
  return blocks;
}

export function linesOf({ packed }: Block): string[] {
  return inflateRawSync(packed).toString().split('\n');
}

/**
 * The work goes on between calls, so that a bundle which takes longer than one call is ready for a later one. It also
 * outlasts changes to the logs, though not to the credential files: only a file that changed is read again.
 */
export class RedactedText {
  private readonly learning = new Map<string, { stamp: string; done: Promise<void> }>();
  private readonly redacted = new Map<string, { version: string; blocks: Promise<Block[]> }>();
  private started?: Promise<Knowledge>;
  private learnt?: Promise<Knowledge>;
  private bytesRead = 0;

  constructor(
    private bundle: Bundle,
    private readonly signal: AbortSignal,
  ) {}

  /** Grows for as long as the work goes on. Each byte is read twice: to learn its secrets, and to remove them. */
  get progress(): number {
    return this.bytesRead;
  }

  /** Takes the bundle as it is now, unless its credential files have changed. */
  follows(bundle: Bundle): boolean {
    const credentials = ({ files }: Bundle): string => stampsOf(files.filter(holdsOnlySecrets));
    if (credentials(bundle) !== credentials(this.bundle)) return false;
    [this.bundle, this.learnt] = [bundle, undefined];
    return true;
  }

  /** Gives the function that takes the secrets out of a file's path. */
  async naming(): Promise<(file: BundleFile) => string> {
    const { redactor } = await (this.learnt ??= this.learn());
    const names = new Map<string, string>();
    const redact = (name: string): string => names.get(name) ?? names.set(name, redactor.text(name)).get(name)!;
    return ({ path }) => path.split('/').map(redact).join('/');
  }

  async blocksOf(file: BundleFile): Promise<Block[]> {
    const { redactor, known } = await (this.learnt ??= this.learn());
    // A secret that has come to light since may stand in it.
    const version = `${file.stamp} ${known.size}`;
    if (this.redacted.get(file.path)?.version !== version)
      this.redacted.set(file.path, { version, blocks: packed(redactor.redact(file, file.path)) });
    return this.redacted.get(file.path)!.blocks;
  }

  private async start(): Promise<Knowledge> {
    const known = await learnBundleSecrets(this.bundle, this.signal);
    const redactor = new Redactor(this.bundle, known, false, (bytes) => {
      this.signal.throwIfAborted();
      this.bytesRead += bytes;
    });
    return { redactor, known };
  }

  /** Any file may show a word to be a secret, so all are read before a line of one is given. */
  private async learn(): Promise<Knowledge> {
    const { files } = this.bundle;
    const knowledge = await (this.started ??= this.start());
    for (const file of files) {
      const { path, stamp, onDisk, derivedFrom } = file;
      if (onDisk === undefined || derivedFrom !== undefined || holdsOnlySecrets(file)) continue;
      if (this.learning.get(path)?.stamp !== stamp)
        this.learning.set(path, { stamp, done: knowledge.redactor.learn(file) });
      await this.learning.get(path)!.done;
    }
    return knowledge;
  }
}

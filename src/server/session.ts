import { basename } from 'node:path';
import { URI, Utils } from 'vscode-uri';
import { holdsState, InputError, openBundle, openText, type Bundle, type BundleFile, type OpenBundle } from '../bundle';
import type { Outline } from '../cluster';
import { analyze, createScanCache, type Analysis, type AnalyzeOptions } from '../diagnosis';
import { resultWithoutSecrets } from '../report';
import type { Catalogue } from '../rules';
import { counted } from '../words';
import { bundleId, type BundleState, type Source } from './protocol';

export interface SessionHost {
  catalogue(): Promise<Catalogue>;
  workerScript?: string;
  /** The text that stands in for the source: that of a document with no file, or with unsaved changes. */
  text(session: Session): string | undefined;
  changed(session: Session): void;
  progress(session: Session, message: string): void;
  /** A fault of ours, as opposed to bad input. */
  crashed(error: unknown): void;
}

/** An analysis with what it was made from. */
export interface Result {
  bundle: Bundle;
  judged?: Bundle;
  analysis: Analysis;
  catalogue: Catalogue;
}

/** One open bundle, from opening to the removal of its private copies. At most one pass over it runs at a time. */
export class Session {
  readonly id: string;
  result?: Result;
  /** The result's analysis without secrets. The editor shows it in the tree, and copies from there. */
  private shown?: Analysis;
  private cluster?: Outline;
  /** The `Install.path` that the user chose. The next pass judges it. */
  install?: string;
  /** Set while a watch looks at it. Time then passes, so that the same files are worth another pass. */
  live?: AnalyzeOptions['live'];
  private lastInstall?: string;
  private status: BundleState['status'] = 'opening';
  private error?: string;
  private opened?: { handle: OpenBundle; fromText: boolean };
  private files = new Map<string, BundleFile>();
  private cache = createScanCache();
  private controller = new AbortController();
  private running?: Promise<void>;
  private wanted = false;
  private closed = false;

  constructor(
    readonly source: Source,
    private readonly host: SessionHost,
  ) {
    this.id = bundleId(source);
  }

  get bundle(): Bundle | undefined {
    return this.opened?.handle.bundle;
  }

  get state(): BundleState {
    const { id, source, name, status, error, bundle } = this;
    return {
      id,
      source,
      name,
      status,
      error,
      bundle,
      analysis: this.result && this.shown,
      cluster: this.result && this.cluster,
    };
  }

  private get name(): string {
    return 'path' in this.source ? basename(this.source.path) : Utils.basename(URI.parse(this.source.document));
  }

  file(path: string): BundleFile | undefined {
    return this.files.get(path);
  }

  /**
   * Looks at the source again, and analyses it if it or the rules have changed. A pass that is under way runs to
   * its end first, so that a log that never stops growing still gets verdicts.
   */
  update(): Promise<void> {
    this.wanted = true;
    return (this.running ??= this.drain());
  }

  /** Resolves when no pass is under way. */
  async settled(): Promise<void> {
    await this.running;
  }

  cancel(): void {
    this.wanted = false;
    this.controller.abort();
  }

  async close(): Promise<void> {
    this.closed = true;
    this.cancel();
    await this.running;
    await this.release();
  }

  private async drain(): Promise<void> {
    await Promise.resolve();
    while (this.wanted && !this.closed) {
      this.wanted = false;
      this.controller = new AbortController();
      await this.pass(this.controller.signal);
    }
    this.running = undefined;
  }

  private async pass(signal: AbortSignal): Promise<void> {
    try {
      if (!this.bundle) this.announce('opening');
      const bundle = await this.read(signal);
      this.files = new Map(bundle.files.map((file) => [file.path, file]));
      const catalogue = await this.host.catalogue();
      signal.throwIfAborted();
      const { install, result, live } = this;
      const sameQuestion =
        result?.catalogue === catalogue && this.lastInstall === install && !live && !result.analysis.run;
      if (this.status === 'ready' && sameQuestion && sameFiles(result.bundle, bundle)) return;
      if (!live || !result) this.announce('analyzing');
      let judged: Bundle | undefined;
      const options: AnalyzeOptions = {
        onJudged: (part) => (judged = part),
        catalogue,
        signal,
        cache: this.cache,
        ...(live && { live, whole: true }),
        workerScript: this.host.workerScript,
        // The editor needs one to stay responsive.
        spareCores: 1,
        onProgress: (done, total) => this.host.progress(this, `${Math.floor((100 * done) / Math.max(total, 1))}%`),
      };
      const analysis = await analyze(bundle, { ...options, install }).catch((error: unknown) => {
        // The chosen install may have been moved away since. The tree shows which one is judged in its place.
        if (install === undefined || !(error instanceof InputError)) throw error;
        return analyze(bundle, options);
      });
      this.lastInstall = install;
      this.shown = (await resultWithoutSecrets({ bundle, judged, analysis })).analysis;
      this.result = { bundle, judged, analysis, catalogue };
      this.announce('ready');
      if (!live) await this.outline(judged ?? bundle, signal);
    } catch (error) {
      if (signal.aborted) return this.announce('cancelled');
      if (!(error instanceof InputError)) this.host.crashed(error);
      this.result = undefined;
      this.announce('failed', error instanceof Error ? error.message : String(error));
    }
  }

  private async outline(bundle: Bundle, signal: AbortSignal): Promise<void> {
    if (!this.cluster && !bundle.files.some(holdsState)) return;
    this.cluster = await (await import('../cluster')).outlineOf(bundle, signal);
    this.announce('ready');
  }

  private async read(signal: AbortSignal): Promise<Bundle> {
    const text = this.host.text(this);
    let count = 0;
    const options = { signal, onProgress: () => this.host.progress(this, counted(++count, 'file')) };
    if (text === undefined && this.opened && !this.opened.fromText) {
      try {
        await this.opened.handle.refresh(options);
        return this.opened.handle.bundle;
      } catch (error) {
        if (!signal.aborted) await this.release();
        throw error;
      }
    }
    const handle = text === undefined ? await openBundle(this.id, options) : await openText(this.name, text);
    const previous = this.opened;
    this.opened = { handle, fromText: text !== undefined };
    this.cache = createScanCache();
    await previous?.handle.close();
    return handle.bundle;
  }

  private async release(): Promise<void> {
    const opened = this.opened;
    this.opened = undefined;
    this.result = undefined;
    this.files = new Map();
    await opened?.handle.close();
  }

  private announce(status: BundleState['status'], error?: string): void {
    this.status = status;
    this.error = error;
    if (!this.closed) this.host.changed(this);
  }
}

function sameFiles(before: Bundle, after: Bundle): boolean {
  const signature = ({ files, hosts, problems }: Bundle): string =>
    JSON.stringify([files.map((file) => [file.path, file.onDisk, file.stamp]), hosts.length, problems]);
  return signature(before) === signature(after);
}

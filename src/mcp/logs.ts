/** The logs at one path as they are at one moment, and what has been worked out from them. */
import { join } from 'node:path';
import type { Bundle, BundleFile } from '../bundle';
import { analyze, type AnalysisContext, type AnalyzeOptions } from '../diagnosis';
import { holdsOnlySecrets } from '../report';
import type { Catalogue } from '../rules';
import { isCredentialPath, realPath } from './folders';
import type { RedactedText } from './redacted-text';

export interface Settings extends Pick<AnalyzeOptions, 'workerScript'> {
  catalogue: Catalogue;
}

/** A file is also credentials by where it really lies: in a folder `auth` that was opened by itself, or behind a link. */
function isCredentials({ source, kind }: Bundle, file: BundleFile): boolean {
  if (holdsOnlySecrets(file)) return true;
  const onDisk = realPath(kind === 'file' ? source : join(source, file.path));
  return onDisk !== undefined && file.kind !== 'resource' && file.kind !== 'service-record' && isCredentialPath(onDisk);
}

export class Logs {
  /** What may be served. Its credential files have no text, so nothing can quote them. */
  readonly bundle: Bundle;
  /** What secrets are learnt from. Never serve a file of it. */
  readonly withSecrets: Bundle;
  readonly text: RedactedText;
  private readonly analyses = new Map<string | undefined, Promise<AnalysisContext>>();

  constructor(
    opened: Bundle,
    neighbours: BundleFile[],
    private readonly settings: Settings,
    private readonly signal: AbortSignal,
    textOf: (withSecrets: Bundle) => RedactedText,
  ) {
    const hidden = new Set(opened.files.filter((file) => isCredentials(opened, file)));
    const marked = (more: Partial<BundleFile>): BundleFile[] =>
      opened.files.map((file) => (hidden.has(file) ? { ...file, kind: 'secret', ...more } : file));
    this.bundle = { ...opened, files: marked({ onDisk: undefined }) };
    this.withSecrets = { ...opened, files: [...marked({}), ...neighbours] };
    this.text = textOf(this.withSecrets);
  }

  /** It still holds secrets. */
  analysed(install?: string): Promise<AnalysisContext> {
    const context = this.analyses.get(install) ?? this.analyse(install);
    this.analyses.set(install, context);
    return context;
  }

  private async analyse(install?: string): Promise<AnalysisContext> {
    const { bundle, settings, signal } = this;
    let judged: Bundle | undefined;
    const analysis = await analyze(bundle, { ...settings, signal, install, onJudged: (part) => (judged = part) });
    return { bundle, judged, analysis, catalogue: settings.catalogue };
  }
}

/** The view of `analyze --explain`: a read-only document in which each place leads to its line. */
import { DocumentLink, languages, Range, Uri, window, workspace, type Disposable, type TextDocument } from 'vscode';
import type { Location } from '../bundle';
import { reasoningKey, schemes, type BundleState } from '../server/protocol';
import type { Bundles } from './bundles';
import { comparisonScheme } from './comparisons';
import type { Server } from './server-client';

export async function showReasoning({ id, name }: BundleState): Promise<void> {
  const query = new URLSearchParams({ bundle: id, [reasoningKey]: '1' }).toString();
  const uri = Uri.from({ scheme: schemes.file, path: `/Reasoning on ${name}.txt`, query });
  await window.showTextDocument(await workspace.openTextDocument(uri));
}

class LineLink extends DocumentLink {
  constructor(
    range: Range,
    readonly bundle: string,
    readonly location: Location,
  ) {
    super(range);
    this.tooltip = 'Open this line';
  }
}

/** A comparison writes its places in the same way. */
export function linkReasoning(server: Server, bundles: Bundles): Disposable {
  function provideDocumentLinks(document: TextDocument): LineLink[] {
    const query = new URLSearchParams(document.uri.query);
    const bundle = query.get('bundle');
    if (bundle === null || !(query.has(reasoningKey) || document.uri.scheme === comparisonScheme)) return [];
    const files = new Set(bundles.get(bundle)?.bundle?.files.flatMap(({ path, onDisk }) => (onDisk ? path : [])));
    return document
      .getText()
      .split('\n')
      .flatMap((text, row) => {
        const { file = '', line } = /^ {4,5}(?<file>\S.*):(?<line>\d+)$/.exec(text)?.groups ?? {};
        return files.has(file)
          ? new LineLink(new Range(row, text.search(/\S/), row, text.length), bundle, { file, line: Number(line) })
          : [];
      });
  }
  async function resolveDocumentLink(link: LineLink): Promise<LineLink> {
    const { uri, range } = await server.ask('locate', { bundle: link.bundle, location: link.location });
    link.target = Uri.parse(uri).with({ fragment: `L${range.start.line + 1}` });
    return link;
  }
  return languages.registerDocumentLinkProvider([{ scheme: schemes.file }, { scheme: comparisonScheme }], {
    provideDocumentLinks,
    resolveDocumentLink,
  });
}

/** What the server offers on a whole log: its outline, folds and links, and an excerpt's true line numbers. */
import type { Connection, DocumentLink, TextDocumentIdentifier } from 'vscode-languageserver';
import { containerLinks, foldingRanges, outline } from './navigation';
import { memberOf, placeOf } from './places';
import { isLogLanguage } from './protocol';
import type { Sessions } from './sessions';
import { isTimeline, timelineBundle } from './timelines';
import { pageSpan, parseViewUri } from './views';

export function offerDocumentFeatures(connection: Connection, sessions: Sessions): void {
  function linesOf({ uri }: TextDocumentIdentifier): string[] {
    const document = sessions.documents.get(uri);
    return document && isLogLanguage(document.languageId) ? document.getText().split(/\r?\n/) : [];
  }

  // A timeline mixes logs, so their runs and stages do not nest in it.
  connection.onDocumentSymbol(({ textDocument }) =>
    isTimeline(textDocument.uri) ? [] : outline(linesOf(textDocument)),
  );
  connection.onFoldingRanges(({ textDocument }) =>
    isTimeline(textDocument.uri) ? [] : foldingRanges(linesOf(textDocument)),
  );

  connection.languages.inlayHint.on(({ textDocument: { uri }, range }) => {
    const page = parseViewUri(uri)?.page;
    if (page === undefined) return [];
    const { firstLine, lastLine } = pageSpan(page);
    return Array.from({ length: range.end.line - range.start.line + 1 }, (_, offset) => {
      const line = range.start.line + offset;
      const label = `${String(firstLine + line).padStart(String(lastLine).length)}  `;
      return { position: { line, character: 0 }, label };
    });
  });

  connection.onDocumentLinks(async ({ textDocument }) => {
    const { uri } = textDocument;
    // The editor asks once for a document, which may be before its bundle is open.
    await Promise.all(sessions.all.filter(({ bundle }) => !bundle).map((opening) => opening.settled()));
    const member = memberOf(sessions, uri);
    const session = isTimeline(uri) ? sessions.find(timelineBundle(uri)) : member && sessions.listedFor(member.session);
    if (!session?.bundle) return [];
    const links: DocumentLink[] = containerLinks(
      linesOf(textDocument),
      session.bundle,
      (path) => path,
      member?.file.path,
    );
    const targets = new Map<string | undefined, string>();
    for (const file of new Set(links.flatMap(({ target }) => target ?? []))) {
      targets.set(file, (await placeOf(sessions, session, { file, line: 1 })).uri);
    }
    return links.map((link) => ({ ...link, target: targets.get(link.target) }));
  });
}

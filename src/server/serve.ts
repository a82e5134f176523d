/** The language server: it owns the open bundles and their analyses, and the editor only asks. */
import { CodeActionKind, TextDocuments, TextDocumentSyncKind, type Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { channel } from './channel';
import { answerCompareRequest } from './compare-request';
import { offerDocumentFeatures } from './document-features';
import { offerLineFeatures, type FindLine } from './line-features';
import { answerLooks } from './looks';
import { lineAt } from './places';
import { prepareSoon } from './prepared';
import { problemsPanel } from './problems-panel';
import { answerReportRequests } from './report-requests';
import type { Session } from './session';
import { Sessions } from './sessions';
import { answerSummaryRequests } from './summary-requests';
import { TeamRules } from './team-rules';
import { isTimeline, Timelines } from './timelines';
import { answerViewRequests } from './view-requests';
import { Watching } from './watching';

/** Milliseconds between two reports of progress. */
const progressInterval = 500;

export function serve(connection: Connection, options: { workerScript?: string } = {}): void {
  const editor = channel(connection);
  const documents = new TextDocuments(TextDocument);
  const rules = new TeamRules(connection);
  const lastProgress = new WeakMap<Session, number>();

  const sessions: Sessions = new Sessions(
    documents,
    {
      ...options,
      catalogue: () => rules.catalogue(),
      crashed: (error) => connection.console.error(String(error instanceof Error ? error.stack : error)),
      changed(session) {
        lastProgress.set(session, performance.now());
        if (sessions.isListed(session)) editor.tell('changed', session.state);
        updateViews();
        if (session.state.status !== 'analyzing') updateProblems();
      },
      progress(session, message) {
        if (performance.now() - (lastProgress.get(session) ?? -Infinity) < progressInterval) return;
        lastProgress.set(session, performance.now());
        editor.tell('progress', { bundle: session.id, message });
      },
    },
    (session) => {
      if (sessions.isListed(session)) editor.tell('closed', { bundle: session.id });
      watching.stop(session);
      timelines.forget(session.id);
      updateViews();
      updateProblems();
    },
  );
  const watching = new Watching(connection, sessions);
  const updateProblems = problemsPanel(connection, sessions);
  const timelines = new Timelines(sessions);
  const updateViews = answerViewRequests(editor, sessions, timelines);
  const findLine: FindLine = async (uri, line) => {
    if (isTimeline(uri)) return timelines.lineAt(uri, line);
    const document = documents.get(uri);
    return document && lineAt(sessions, document, line);
  };
  offerLineFeatures(connection, editor, sessions, findLine);
  offerDocumentFeatures(connection, sessions);
  answerReportRequests(editor, sessions);
  answerSummaryRequests(editor, rules);
  answerCompareRequest(editor, sessions, options.workerScript);
  answerLooks(editor, sessions, { ...options, catalogue: () => rules.catalogue() });

  editor.answer('open', async (source) => {
    if ('document' in source) await arrival(documents, source.document);
    const session = sessions.add(source);
    watching.start(session);
    await session.update();
    updateProblems();
    prepareSoon(session);
    return session.state;
  });
  editor.answer('close', ({ bundle }) => sessions.close(bundle));
  editor.answer('cancel', ({ bundle }) => sessions.get(bundle).cancel());
  editor.answer('setRules', async ({ paths }) => {
    await rules.load(paths);
    for (const session of sessions.all) if (session.state.status !== 'cancelled') void session.update();
  });
  editor.listen('edited', ({ uri, edited }) => sessions.setEdited(uri, edited));

  // Whether a file is marked in place or in a view can depend on its being open.
  documents.onDidOpen(updateProblems);
  documents.onDidClose(({ document }) => {
    sessions.setEdited(document.uri, false);
    void sessions.close(document.uri);
    updateProblems();
  });

  connection.onInitialize(() => ({
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      hoverProvider: true,
      definitionProvider: true,
      documentSymbolProvider: true,
      foldingRangeProvider: true,
      documentLinkProvider: {},
      inlayHintProvider: true,
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    },
  }));
  connection.onShutdown(async () => {
    await Promise.all(sessions.all.map((session) => session.close()));
  });
  documents.listen(connection);
  connection.listen();
}

/** The editor sends a document's text once it has given it our language, which may be after it asks to open it. */
function arrival(documents: TextDocuments<TextDocument>, uri: string): Promise<void> {
  return new Promise((arrived) => {
    if (documents.get(uri)) return arrived();
    const listener = documents.onDidOpen(({ document }) => {
      if (document.uri !== uri) return;
      listener.dispose();
      arrived();
    });
  });
}

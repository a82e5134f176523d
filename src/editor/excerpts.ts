/** Excerpts of files that are too large for the editor: their true line numbers, and moving through the file. */
import {
  CodeLens,
  languages,
  Range,
  TextEditorLineNumbersStyle,
  ThemeColor,
  window,
  type Disposable,
  type TextEditor,
  type Uri,
} from 'vscode';
import { schemes, type DocumentFacts } from '../server/protocol';
import { showLocation } from './documents';
import { report } from './notices';
import type { Server } from './server-client';

type Excerpt = NonNullable<DocumentFacts['excerpt']> & { bundle: string };

/** Each number is a style of its own, which the editor is slow to make, so only those near the viewport exist. */
const numberedBeyondViewport = 120;

async function excerptAt(server: Server, uri: Uri | undefined): Promise<Excerpt | undefined> {
  if (uri?.scheme !== schemes.excerpt) return undefined;
  const facts = await server.ask('describe', { uri: uri.toString() });
  return facts?.excerpt && { ...facts.excerpt, bundle: facts.bundle };
}

export function presentExcerpts(server: Server): Disposable[] {
  const numbers = window.createTextEditorDecorationType({
    before: { color: new ThemeColor('editorLineNumber.foreground'), margin: '0 3ch 0 0' },
  });

  async function number(editor: TextEditor): Promise<void> {
    const excerpt = await excerptAt(server, editor.document.uri);
    if (!excerpt) return;
    editor.options = { lineNumbers: TextEditorLineNumbersStyle.Off };
    const from = Math.max(0, (editor.visibleRanges[0]?.start.line ?? 0) - numberedBeyondViewport);
    const to = Math.min(
      editor.document.lineCount,
      (editor.visibleRanges.at(-1)?.end.line ?? 0) + numberedBeyondViewport,
    );
    const width = String(excerpt.lastLine).length;
    const decorations = Array.from({ length: Math.max(0, to - from) }, (_, offset) => ({
      range: new Range(from + offset, 0, from + offset, 0),
      renderOptions: { before: { contentText: String(excerpt.firstLine + from + offset).padStart(width, '\u00a0') } },
    }));
    editor.setDecorations(numbers, decorations);
  }

  const numberAll = (editors: readonly TextEditor[]): void => editors.forEach((one) => void number(one).catch(report));
  numberAll(window.visibleTextEditors);
  return [
    numbers,
    window.onDidChangeVisibleTextEditors(numberAll),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => numberAll([textEditor])),
    // A new language resets an editor's options.
    window.onDidChangeTextEditorOptions(({ textEditor, options }) => {
      if (options.lineNumbers !== TextEditorLineNumbersStyle.Off) numberAll([textEditor]);
    }),
    languages.registerCodeLensProvider(
      { scheme: schemes.excerpt },
      {
        async provideCodeLenses({ uri, lineCount }) {
          const excerpt = await excerptAt(server, uri);
          return excerpt && [0, lineCount - 1].flatMap((line) => lenses(excerpt, uri, line));
        },
      },
    ),
  ];
}

function lenses({ firstLine, lastLine, totalLines }: Excerpt, uri: Uri, line: number): CodeLens[] {
  const [first, last, total] = [firstLine, lastLine, totalLines].map((count) => count.toLocaleString('en'));
  const offers: [boolean, string, string][] = [
    [true, `Lines ${first} to ${last} of ${total}. Go to line…`, 'goToLine'],
    [firstLine > 1, 'Earlier lines', 'showEarlier'],
    [lastLine < totalLines, 'Later lines', 'showLater'],
  ];
  return offers
    .filter(([applies]) => applies)
    .map(
      ([, title, name]) =>
        new CodeLens(new Range(line, 0, line, 0), { title, command: `bootstrapTriage.${name}`, arguments: [uri] }),
    );
}

/** Goes to the first line that the excerpt does not show in that direction, or to the end of the file. */
export async function moveExcerpt(server: Server, uri: Uri, direction: -1 | 1): Promise<void> {
  const excerpt = await excerptAt(server, uri);
  if (!excerpt) return;
  const line = direction < 0 ? Math.max(1, excerpt.firstLine - 1) : Math.min(excerpt.totalLines, excerpt.lastLine + 1);
  await showLocation(server, excerpt.bundle, { file: excerpt.file, line });
}

export async function goToLine(server: Server, uri: Uri | undefined): Promise<void> {
  const excerpt = await excerptAt(server, uri);
  if (!excerpt) return;
  const prompt = `Type a line number from 1 to ${excerpt.totalLines}.`;
  const isLine = (text: string): boolean => /^\s*[1-9]\d*\s*$/.test(text) && Number(text) <= excerpt.totalLines;
  const answer = await window.showInputBox({ prompt, validateInput: (text) => (isLine(text) ? undefined : prompt) });
  if (answer) await showLocation(server, excerpt.bundle, { file: excerpt.file, line: Number(answer) });
}

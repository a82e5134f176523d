/** A busy timeline opens with the lines nearest to its moment. This brings in the rest, for as long as it is in sight. */
import {
  CancellationTokenSource,
  Disposable,
  Range,
  Selection,
  TextEditorRevealType,
  window,
  workspace,
  type CancellationToken,
  type Position,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import { schemes } from '../server/protocol';
import { placeSettled } from './documents';
import { report, whileSaying } from './notices';
import type { Server } from './server-client';
import { readAgain } from './view-files';

/** Notes where the reader is. The result puts the same lines there, once they have `moved`. */
function keepPlace(editor: TextEditor, moved: number[]): () => void {
  const { selection, visibleRanges } = editor;
  const [top = 0, bottom = 0] = [visibleRanges[0]?.start.line, visibleRanges.at(-1)?.end.line];
  const middle = Math.floor((top + bottom) / 2);
  const cursor = selection.active.line;
  const held = cursor >= top && cursor <= bottom ? cursor : middle;
  const move = (position: Position): Position => position.with(moved[position.line]);
  return () => {
    editor.selection = new Selection(move(selection.anchor), move(selection.active));
    const centre = Math.max(0, (moved[held] ?? held) + middle - held);
    editor.revealRange(new Range(centre, 0, centre, 0), TextEditorRevealType.InCenter);
  };
}

export function completeTimelines(server: Server): Disposable {
  const underWay = new Map<TextDocument, CancellationTokenSource>();
  const onChange = new WeakMap<TextDocument, (() => void)[]>();

  async function complete(document: TextDocument, token: CancellationToken): Promise<void> {
    try {
      // The server would compete with the drawing of the first lines.
      await placeSettled();
      const moved = await whileSaying(
        'Merging logs',
        server.ask('completeTimeline', { uri: document.uri.toString() }, token),
      );
      if (!moved) return;
      await placeSettled();
      const editors = window.visibleTextEditors.filter((editor) => editor.document === document);
      onChange.set(
        document,
        editors.map((editor) => keepPlace(editor, moved)),
      );
      readAgain(document.uri);
    } catch (error) {
      if (!token.isCancellationRequested) report(error);
    }
  }

  function follow(editors: readonly TextEditor[]): void {
    const inSight = editors.map(({ document }) => document).filter(({ uri }) => uri.scheme === schemes.timeline);
    for (const [document, request] of underWay) {
      if (inSight.includes(document)) continue;
      request.cancel();
      underWay.delete(document);
    }
    for (const document of inSight) {
      if (underWay.has(document)) continue;
      const request = new CancellationTokenSource();
      underWay.set(document, request);
      void complete(document, request.token);
    }
  }

  return Disposable.from(
    window.onDidChangeVisibleTextEditors(follow),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0) return;
      for (const putBack of onChange.get(document) ?? []) putBack();
      onChange.delete(document);
    }),
  );
}

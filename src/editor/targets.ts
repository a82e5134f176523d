/** Works out which bundle or line a command is about, from wherever it was run. */
import { Uri, window, type ExtensionContext } from 'vscode';
import type { BundleState, DocumentPosition } from '../server/protocol';
import type { Bundles } from './bundles';
import { examplePath, openAndShow } from './opening';
import type { Server } from './server-client';
import { TreeNode } from './tree/node';

export interface Parts {
  context: ExtensionContext;
  server: Server;
  bundles: Bundles;
}

/** The walkthrough's links pass this, so that each step works by itself. */
export const example = 'example';

/** The bundle of the row, the only one open, that of the active editor, or the user's choice. */
export async function targetBundle(
  { context, server, bundles }: Parts,
  target: unknown,
): Promise<BundleState | undefined> {
  if (target instanceof TreeNode) return bundles.get(target.bundle);
  if (target === example) {
    await openAndShow(bundles, { path: examplePath(context) });
    return bundles.get(examplePath(context));
  }
  if (typeof target === 'string') return bundles.get(target);
  if (bundles.all.length === 0) throw new Error('No bundle is open. Run "Open log bundle" first.');
  if (bundles.all.length === 1) return bundles.all[0];

  const uri = targetDocument(target);
  const facts = uri && (await server.ask('describe', { uri: uri.toString() }));
  if (facts) return bundles.get(facts.bundle);
  const items = bundles.all.map((state) => ({ label: state.name, description: state.id, state }));
  return (await window.showQuickPick(items, { placeHolder: 'Which bundle?' }))?.state;
}

export function targetDocument(target: unknown): Uri | undefined {
  return target instanceof Uri ? target : window.activeTextEditor?.document.uri;
}

/** The line that a code action passed, or the one that the cursor is on. */
export function targetLine(target: unknown): DocumentPosition | undefined {
  if (target instanceof Object && 'position' in target && 'uri' in target) return target as DocumentPosition;
  const editor = window.activeTextEditor;
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

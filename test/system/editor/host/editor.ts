/** Reads the editor's state through its API, waiting until it is as asked. */
import assert from 'node:assert/strict';
import { commands, extensions, languages, Position, window, type Uri } from 'vscode';
import { name, publisher } from '../../../../package.json';
import { retry } from '../retry';

export const extension = extensions.getExtension(`${publisher}.${name}`);

export const run = (command: string, ...values: unknown[]) =>
  commands.executeCommand(`bootstrapTriage.${command}`, ...values);

export const bundleNodes = () => extension.exports.tree.getChildren();

/** The tree's node at a path of labels. */
export function node(...labels: string[]) {
  return retry(() => {
    let found;
    for (const label of labels) {
      const nodes = found?.children ?? bundleNodes();
      found = nodes.find(({ row }) => row.label === label);
      assert.ok(found, `No "${label}" among: ${nodes.map(({ row }) => row.label).join(', ')}`);
    }
    return found;
  });
}

export async function click(...labels: string[]) {
  const { command } = extension.exports.tree.getTreeItem(await node(...labels));
  await commands.executeCommand(command.command, ...command.arguments);
  return window.activeTextEditor;
}

export function marks(uri: Uri) {
  return languages.getDiagnostics(uri).filter(({ source }) => source === 'Bootstrap Triage');
}

export function expectHover(uri: Uri, line: number, expected: RegExp) {
  return retry(async () => {
    const hovers = await commands.executeCommand('vscode.executeHoverProvider', uri, new Position(line, 3));
    const contents = hovers.flatMap((hover) => hover.contents);
    assert.match(contents.map(({ value }) => value).join('\n'), expected);
    assert.ok(contents.every(({ isTrusted, supportHtml }) => !isTrusted && !supportHtml));
  });
}

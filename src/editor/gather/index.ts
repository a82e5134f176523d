import * as vscode from 'vscode';

let running = false;

/** "Gather bootstrap logs": finds the hosts, confirms them, gathers, and hands the bundle to `openBundle`. */
export async function gatherCommand(
  context: vscode.ExtensionContext,
  openBundle: (path: string) => Promise<void>,
): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    const manage = 'Manage Workspace Trust';
    void vscode.window
      .showWarningMessage(
        'Gathering logs needs a trusted workspace: it uses your SSH keys on the hosts that its files name.',
        manage,
      )
      .then((choice) => choice === manage && vscode.commands.executeCommand('workbench.trust.manage'));
    return;
  }
  if (running) {
    void vscode.window.showInformationMessage('Logs are already being gathered.');
    return;
  }
  running = true;
  try {
    const { askAndGather } = await import('./session');
    await askAndGather(context, openBundle);
  } finally {
    running = false;
  }
}

/** Handing a diagnosis over: the report, and the redacted copy of a bundle. */
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { env, EventEmitter, ProgressLocation, Uri, window, workspace } from 'vscode';
import type { BundleState, ServerNotifications } from '../server/protocol';
import { confirm, showInformation } from './notices';
import { examplePath } from './opening';
import type { Parts } from './targets';

export class Sharing {
  private readonly progress = new EventEmitter<ServerNotifications['redacting']>();

  constructor(private readonly parts: Parts) {
    parts.server.listen('redacting', (progress) => this.progress.fire(progress));
  }

  async copyReport({ id }: BundleState): Promise<void> {
    await env.clipboard.writeText(await this.parts.server.ask('report', { bundle: id }));
    confirm('Report copied, as Markdown without secrets');
  }

  async copyBrief({ id }: BundleState): Promise<void> {
    await env.clipboard.writeText(await this.parts.server.ask('report', { bundle: id, brief: true }));
    confirm('Short summary copied, as plain text without secrets');
  }

  async saveReport(state: BundleState): Promise<void> {
    const report = await this.parts.server.ask('report', { bundle: state.id });
    const stem = state.name.replace(/^\.|(\.(tar|tgz|gz|xz|zst|bz2|zip|log|txt))+$/g, '');
    const defaultUri = this.beside(state, `${stem}-report.md`);
    const uri = await window.showSaveDialog({ title: 'Save report', defaultUri, filters: { Markdown: ['md'] } });
    if (!uri) return;
    await workspace.fs.writeFile(uri, Buffer.from(report));
    await window.showTextDocument(uri);
  }

  async exportRedacted(state: BundleState): Promise<void> {
    const { server } = this.parts;
    const title = 'Export redacted bundle';
    const choice = await window.showQuickPick(
      [
        {
          label: 'Remove secrets',
          detail: 'Pull secrets, keys, tokens and passwords. For a support case.',
          standIns: false,
        },
        {
          label: 'Also replace names and addresses',
          detail: 'Domains, host names and addresses become consistent stand-ins. For a public forum.',
          standIns: true,
        },
      ],
      { title, placeHolder: 'What should be taken out?' },
    );
    if (!choice) return;
    const defaultUri = this.beside(state, await server.ask('redactedName', { bundle: state.id }));
    const output = (await window.showSaveDialog({ title, defaultUri }))?.fsPath;
    if (!output) return;

    const options = { location: ProgressLocation.Notification, title: 'Redacting the bundle', cancellable: true };
    const removed = await window.withProgress(options, async (progress, token) => {
      let shown = 0;
      const following = this.progress.event(({ output: path, percent }) => {
        if (path !== output) return;
        progress.report({ increment: percent - shown });
        shown = percent;
      });
      try {
        return await server.ask('redact', { bundle: state.id, output, standIns: choice.standIns }, token);
      } catch (error) {
        if (!token.isCancellationRequested) throw error;
      } finally {
        following.dispose();
      }
    });
    if (removed !== undefined) void this.announce(output, removed);
  }

  private async announce(output: string, removed: string): Promise<void> {
    const message = `Wrote ${basename(output)}. Redaction is best effort: look it over before you share it.`;
    if (!(await showInformation(message, 'Show what was removed'))) return;
    await window.showTextDocument(await workspace.openTextDocument({ content: removed, language: 'plaintext' }));
  }

  /** Outside the bundle, which would otherwise take the new file for one of its logs. */
  private beside({ source }: BundleState, name: string): Uri {
    const isUsers = 'path' in source && source.path !== examplePath(this.parts.context);
    return Uri.file(join(isUsers ? dirname(source.path) : homedir(), name));
  }
}

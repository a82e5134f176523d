/** The overview page of each bundle, in a webview that follows its analysis. */
import { randomUUID } from 'node:crypto';
import {
  CancellationTokenSource,
  commands,
  env,
  Uri,
  ViewColumn,
  window,
  type Disposable,
  type WebviewOptions,
  type WebviewPanel,
} from 'vscode';
import type { Analysis } from '../diagnosis';
import { overviewHtml, type Overview, type OverviewAction, type OverviewMessage } from '../report';
import { showLocation } from './documents';
import { report } from './notices';
import type { Parts } from './targets';
import { showTimeline } from './timeline';

const viewType = 'bootstrapTriage.overview';
const actions: OverviewAction[] = ['gather', 'copyReport', 'saveReport', 'exportRedacted'];

interface Page {
  panel: WebviewPanel;
  analysis?: Analysis;
  chart: Overview['chart'];
  counting?: CancellationTokenSource;
}

export class Overviews {
  private readonly pages = new Map<string, Page>();
  private readonly folder: Uri;
  readonly subscriptions: Disposable[];

  constructor(private readonly parts: Parts) {
    this.folder = Uri.joinPath(parts.context.extensionUri, 'media/overview');
    this.subscriptions = [parts.bundles.onChanged((id) => this.update(id))];
  }

  show(id: string): void {
    const page = this.pages.get(id);
    if (page) return page.panel.reveal();
    const options: WebviewOptions = { enableScripts: true, localResourceRoots: [this.folder] };
    const title = `Overview: ${this.parts.bundles.get(id)?.name}`;
    const panel = window.createWebviewPanel(viewType, title, ViewColumn.Active, { ...options, enableFindWidget: true });
    panel.iconPath = Uri.joinPath(this.parts.context.extensionUri, 'media/icon.png');
    panel.webview.onDidReceiveMessage((message: OverviewMessage) => this.act(id, panel, message).catch(report));
    panel.onDidDispose(() => {
      this.pages.get(id)?.counting?.cancel();
      this.pages.delete(id);
    });
    this.pages.set(id, { panel, chart: 'pending' });
    this.update(id);
  }

  private update(id: string): void {
    const page = this.pages.get(id);
    const state = this.parts.bundles.get(id);
    if (!page) return;
    if (!state?.analysis || !state.bundle) return void page.panel.dispose();
    if (page.analysis && state.status !== 'ready') return;

    const { analysis, bundle } = state;
    const { webview } = page.panel;
    const render = (): void => {
      const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(this.folder, name)).toString();
      webview.html = overviewHtml(
        { analysis, bundle, chart: page.chart },
        {
          nonce: randomUUID(),
          cspSource: webview.cspSource,
          styleUri: address('overview.css'),
          scriptUri: address('overview.js'),
        },
      );
    };
    page.analysis = analysis;
    page.counting?.cancel();
    const { token } = (page.counting = new CancellationTokenSource());

    // A small bundle's chart is there at once, and loading the page twice would only make it flicker.
    const withoutWaiting = setTimeout(() => token.isCancellationRequested || render(), 150);
    const finish = (chart: Overview['chart']): void => {
      clearTimeout(withoutWaiting);
      if (token.isCancellationRequested) return;
      page.chart = chart;
      render();
    };
    this.parts.server.ask('chart', { bundle: id }, token).then(finish, (error: unknown) => {
      if (!token.isCancellationRequested) report(error);
      finish(undefined);
    });
  }

  private async act(id: string, panel: WebviewPanel, message: OverviewMessage): Promise<void> {
    const { server } = this.parts;
    // The page stays in sight while the user follows its links.
    const beside = panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    switch (message.type) {
      case 'open':
        return showLocation(server, id, message.location, beside);
      case 'copy':
        return env.clipboard.writeText(message.text);
      case 'timeline':
        return void (await showTimeline(server, id, { around: message.location }, beside));
      case 'action':
        if (actions.includes(message.action)) await commands.executeCommand(`bootstrapTriage.${message.action}`, id);
    }
  }
}

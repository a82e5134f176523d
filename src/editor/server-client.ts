import { EventEmitter, type CancellationToken, type ExtensionContext } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from 'vscode-languageclient/node';
import {
  logLanguage,
  method,
  recordPatterns,
  schemes,
  type EditorNotifications,
  type Requests,
  type ServerNotifications,
} from '../server/protocol';

/** A timeline makes tens of megabytes of objects at once, which a smaller young generation copies again and again. */
const youngGeneration = ['--min-semi-space-size=32', '--max-semi-space-size=64'];

/** The editor's end of the protocol. The server's process starts with the first request. */
export class Server {
  private readonly client: LanguageClient;
  private readonly started = new EventEmitter<{ restarted: boolean }>();
  private starting?: Promise<void>;

  /** Requests made in a listener reach the server before any other. A restarted server has forgotten everything. */
  readonly onStarted = this.started.event;
  private ready = false;

  constructor(context: ExtensionContext) {
    this.client = new LanguageClient(
      'bootstrapTriage',
      'Bootstrap Triage',
      {
        module: context.asAbsolutePath('dist/server.js'),
        transport: TransportKind.ipc,
        options: { execArgv: youngGeneration },
      },
      {
        documentSelector: [
          { language: logLanguage },
          ...Object.values(schemes).map((scheme) => ({ scheme })),
          ...recordPatterns.map((pattern) => ({ scheme: 'file', pattern })),
        ],
        markdown: { isTrusted: false, supportHtml: false },
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running && this.ready) this.started.fire({ restarted: true });
    });
  }

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    return (this.starting ??= this.client.start().then(() => {
      this.ready = true;
      this.started.fire({ restarted: false });
    }));
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name][0],
    token?: CancellationToken,
  ): Promise<Requests[Name][1]> {
    if (!this.ready) await this.start();
    return token ? this.client.sendRequest(method(name), params, token) : this.client.sendRequest(method(name), params);
  }

  async tell<Name extends keyof EditorNotifications>(name: Name, params: EditorNotifications[Name]): Promise<void> {
    if (this.ready) await this.client.sendNotification(method(name), params);
  }

  listen<Name extends keyof ServerNotifications>(
    name: Name,
    handler: (params: ServerNotifications[Name]) => void,
  ): void {
    this.client.onNotification(method(name), handler);
  }

  /** The server removes its private copies before it ends. */
  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop(4000);
  }
}

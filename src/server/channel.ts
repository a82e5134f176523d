import { LSPErrorCodes, ResponseError, type CancellationToken, type Connection } from 'vscode-languageserver';
import { InputError } from '../bundle';
import { method, type EditorNotifications, type Requests, type ServerNotifications } from './protocol';

/** The server's end of the protocol. */
export interface Channel {
  answer<Name extends keyof Requests>(
    name: Name,
    handler: (params: Requests[Name][0], signal: AbortSignal) => Requests[Name][1] | Promise<Requests[Name][1]>,
  ): void;
  listen<Name extends keyof EditorNotifications>(
    name: Name,
    handler: (params: EditorNotifications[Name]) => void,
  ): void;
  tell<Name extends keyof ServerNotifications>(name: Name, params: ServerNotifications[Name]): void;
}

export function channel(connection: Connection): Channel {
  return {
    answer(name, handler) {
      connection.onRequest(method(name), async (params: Requests[typeof name][0], token: CancellationToken) => {
        const controller = new AbortController();
        if (token.isCancellationRequested) controller.abort();
        token.onCancellationRequested(() => controller.abort());
        try {
          return await handler(params, controller.signal);
        } catch (error) {
          if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
          if (error instanceof InputError) throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
          throw error;
        }
      });
    },
    listen: (name, handler) => void connection.onNotification(method(name), handler),
    // Sending fails only when the editor has gone.
    tell: (name, params) => void connection.sendNotification(method(name), params).catch(() => undefined),
  };
}

import type { Connection, Diagnostic } from 'vscode-languageserver';
import { diagnose } from './diagnostics';
import { memberOf, placeOf } from './places';
import type { Sessions } from './sessions';

/** Keeps the Problems panel equal to the analyses of the open bundles. Call the result after any change. */
export function problemsPanel(connection: Connection, sessions: Sessions): () => void {
  let published = new Map<string, string>();
  let latest = 0;

  async function publish(turn: number): Promise<void> {
    const byUri = new Map<string, Diagnostic[]>();
    for (const session of sessions.all) {
      if (!session.result) continue;
      // A file may be gone since the analysis. The next one will say so.
      const found = await diagnose(session.result.analysis, (at) =>
        placeOf(sessions, session, at).catch(() => undefined),
      );
      for (const { uri, diagnostic } of found) {
        if (memberOf(sessions, uri)?.session === session) byUri.set(uri, [...(byUri.get(uri) ?? []), diagnostic]);
      }
    }
    if (turn !== latest) return;

    const before = published;
    published = new Map([...byUri].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    const changed = [...new Set([...before.keys(), ...byUri.keys()])].filter(
      (uri) => before.get(uri) !== published.get(uri),
    );
    await Promise.all(changed.map((uri) => connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri) ?? [] })));
  }

  // Sending fails only when the editor has gone.
  return () => void publish(++latest).catch(() => undefined);
}

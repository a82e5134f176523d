/** Answers the editor's questions about documents, and says when a view's file has changed. */
import { InputError, isLog } from '../bundle';
import type { Analysis } from '../diagnosis';
import { reasoningText, resultWithoutSecrets } from '../report';
import type { Channel } from './channel';
import { lineFacts } from './line-facts';
import { memberOf, placeOf } from './places';
import type { Sessions } from './sessions';
import { isTimeline, type Timelines } from './timelines';
import { pageSpan, parseViewUri, reasoningOf, viewText } from './views';

/** Call the result when a bundle has changed. */
export function answerViewRequests(editor: Channel, sessions: Sessions, timelines: Timelines): () => void {
  const servedStamps = new Map<string, string>();
  const servedReasoning = new Map<string, Analysis>();

  editor.answer('locate', ({ bundle, location }) => placeOf(sessions, sessions.get(bundle), location));

  editor.answer('timeline', ({ bundle, query }, signal) => timelines.open(bundle, query, signal));
  editor.answer('completeTimeline', ({ uri }, signal) => timelines.complete(uri, signal));

  editor.answer('read', async ({ uri }) => {
    if (isTimeline(uri)) return timelines.text(uri);
    const explained = reasoningOf(uri);
    if (explained !== undefined) {
      const result = await sessions.analyzed(explained);
      servedReasoning.set(uri, result.analysis);
      return reasoningText((await resultWithoutSecrets(result)).analysis, { width: 110, colour: false });
    }
    const view = parseViewUri(uri);
    if (!view) throw new InputError(`${uri} is not a document of Bootstrap Triage.`);
    const session = sessions.get(view.bundle);
    // After a reload, the editor asks for its tabs while their bundle is being opened.
    if (!session.file(view.file)) await session.settled();
    const file = session.file(view.file);
    if (!file?.onDisk) throw new InputError(`${view.file} is no longer in ${session.state.name}.`);
    servedStamps.set(uri, file.stamp);
    return viewText(file, view.page);
  });

  editor.answer('describe', async ({ uri }) => {
    if (isTimeline(uri)) return timelines.describe(uri);
    const member = memberOf(sessions, uri);
    if (!member) return null;
    const { session, file } = member;
    const facts = { bundle: sessions.listedFor(session).id, isLog: isLog(file) };
    const page = parseViewUri(uri)?.page;
    if (page === undefined) return facts;
    const totalLines = (await lineFacts(file)).lines;
    const { firstLine, lastLine } = pageSpan(page);
    return { ...facts, excerpt: { file: file.path, firstLine, lastLine: Math.min(lastLine, totalLines), totalLines } };
  });

  return () => {
    const uris = [...servedStamps]
      .filter(([uri, stamp]) => memberOf(sessions, uri)?.file.stamp !== stamp)
      .map(([uri]) => uri);
    for (const uri of uris) servedStamps.delete(uri);
    const present = uris.filter((uri) => memberOf(sessions, uri));
    for (const [uri, served] of servedReasoning) {
      const current = sessions.find(reasoningOf(uri) ?? '')?.result?.analysis;
      if (current === served) continue;
      servedReasoning.delete(uri);
      if (current) present.push(uri);
    }
    if (present.length > 0) editor.tell('outdated', { uris: present });
  };
}

/** From a bundle's locations to places in the editor's documents, and back. */
import type { Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import {
  InputError,
  isLog,
  readLines,
  readText,
  type BundleFile,
  type Location,
  type Quote,
  type Range as Columns,
} from '../bundle';
import { printable } from '../logs';
import { lineFacts } from './line-facts';
import { editorRange, fileLine, lineMap, type LineMap } from './line-map';
import type { Place } from './protocol';
import type { Session } from './session';
import type { Member, Sessions } from './sessions';
import { needsExcerpts, pageOf, pageSpan, parseViewUri, rawLine, viewUri } from './views';

/** A line of a bundle's file, as a document shows it. */
export interface ShownLine {
  session: Session;
  location: Location;
  /** As in the file. */
  text: string;
  /** Where columns of `text` are in the document. */
  range(columns: Columns): Range;
  /** Set where the document is not the line's file but repeats it, after columns of its own. */
  borrowed?: { textColumn: number };
}

/** A location with no range gives the start of its line. */
export async function placeOf(sessions: Sessions, session: Session, location: Location | Quote): Promise<Place> {
  const file = session.file(location.file);
  if (!file?.onDisk) throw new InputError(`${location.file} is not a text file of ${session.state.name}.`);
  const { start, end } = location.range ?? { start: 0, end: 0 };
  // A quote's columns count a byte order mark, which no document shows.
  const hidden = 'text' in location && location.text.startsWith('\uFEFF') ? 1 : 0;
  const columns = { start: Math.max(0, start - hidden), end: Math.max(0, end - hidden) };

  const uri = sessions.ownUri(session, file);
  if (uri && (await showsOwnDocument(sessions, { session, file }, uri))) {
    return {
      uri,
      isLog: isLog(file),
      range: editorRange(await mapOf(sessions, { session, file }), location.line, columns),
    };
  }
  const page = (await needsExcerpts(file)) ? pageOf(location.line) : undefined;
  const line = location.line - pageSpan(page).firstLine + 1;
  return { uri: viewUri(session, file.path, page), isLog: isLog(file), range: editorRange([], line, columns) };
}

/** The file that a document shows, whether it is the user's own or a view. */
export function memberOf(sessions: Sessions, uri: string): Member | undefined {
  const view = parseViewUri(uri);
  if (!view) return sessions.member(uri);
  const session = sessions.find(view.bundle);
  const file = session?.file(view.file);
  return session && file && { session, file };
}

export async function lineAt(sessions: Sessions, document: TextDocument, line: number): Promise<ShownLine | undefined> {
  const member = memberOf(sessions, document.uri);
  if (!member) return undefined;
  const { session, file } = member;
  const view = parseViewUri(document.uri);
  if (view) {
    return {
      session,
      location: { file: file.path, line: pageSpan(view.page).firstLine + line },
      text: rawLine(lineText(document, line)),
      range: (columns) => editorRange([], line + 1, columns),
    };
  }
  if (!(await showsOwnDocument(sessions, member, document.uri))) return undefined;
  const map = await mapOf(sessions, member);
  const own = fileLine(map, line, (at) => lineText(document, at));
  return {
    session,
    location: { file: file.path, line: own.line },
    text: own.text,
    range: (columns) => editorRange(map, own.line, columns),
  };
}

/** `line` is from 0. */
export function lineText(document: TextDocument, line: number): string {
  const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
  return document.getText(range).replace(/[\r\n]+$/, '');
}

/** A file that we would show as a view is still marked in place when the user has it open, and it reads the same. */
async function showsOwnDocument(sessions: Sessions, { session, file }: Member, uri: string): Promise<boolean> {
  if (sessions.isFromText(session)) return true;
  const document = sessions.documents.get(uri);
  if (file.inPlace) return document !== undefined || !(await needsExcerpts(file));
  if (!document || !file.onDisk) return false;
  const [first = ''] = await readLines(file, 1, 1);
  return printable(first.split('\r')[0] ?? '').trim() === printable(lineText(document, 0)).trim();
}

const lineMaps = new WeakMap<BundleFile, Promise<LineMap>>();

async function mapOf(sessions: Sessions, { session, file }: Member): Promise<LineMap> {
  if (sessions.isFromText(session) || !file.onDisk || !(await lineFacts(file)).hasCarriageReturns) return [];
  if (!lineMaps.has(file)) lineMaps.set(file, readText(file).then(lineMap));
  return lineMaps.get(file)!;
}

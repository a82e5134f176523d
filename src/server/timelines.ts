/** Timelines as documents. The URI holds the query, so that the editor's Go Back can bring a closed one back. */
import { Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { readLines } from '../bundle';
import type { Analysis } from '../diagnosis';
import { defaultWindowSeconds, movedLines, type Timeline, type TimelineQuery } from '../timeline';
import { giveWay } from './ahead';
import type { ShownLine } from './places';
import { preparedFor, prepareSoon, shownGlance, shownWhole } from './prepared';
import { schemes, type DocumentFacts, type Place } from './protocol';
import type { Sessions } from './sessions';

export function isTimeline(uri: string): boolean {
  return uri.startsWith(`${schemes.timeline}:`);
}

export function timelineBundle(uri: string): string {
  return parse(uri).bundle;
}

function parse(uri: string): { bundle: string; query: TimelineQuery } {
  const values = new URLSearchParams(URI.parse(uri).query);
  return { bundle: values.get('bundle') ?? '', query: JSON.parse(values.get('query') ?? '{}') as TimelineQuery };
}

/** Timelines that no document shows are kept up to this number, so that opening one does not build it twice. */
const spare = 2;

function asksForVerdict({ around, ...filters }: TimelineQuery, { verdict }: Analysis): boolean {
  const lead = verdict?.evidence[0];
  const atLead = typeof around === 'object' && around.file === lead?.file && around.line === lead.line;
  return (around === undefined || atLead) && Object.keys(filters).length === 0;
}

export class Timelines {
  /** By URI, oldest first. One stays as it is until the editor asks for the whole, since its document's lines are read against it. */
  private readonly built = new Map<string, Timeline>();

  constructor(private readonly sessions: Sessions) {}

  /** A busy window is only glanced at, unless it was prepared. `complete` gives the rest. */
  async open(bundle: string, query: TimelineQuery, signal: AbortSignal): Promise<Place> {
    const result = await this.sessions.analyzed(bundle);
    const prepared = asksForVerdict(query, result.analysis) ? preparedFor(result) : undefined;
    if (!prepared) giveWay();
    const fresh = prepared?.whole.ready ?? (await (prepared?.glance.get(signal) ?? shownGlance(result, query, signal)));
    const path = `/${result.bundle.name}/Timeline ${fresh.around.slice(11, 19)}`;
    const values = new URLSearchParams({ bundle, query: JSON.stringify(query) });
    const address = (): string => URI.from({ scheme: schemes.timeline, path, query: values.toString() }).toString();
    // The editor keeps a closed document for some minutes, and would show that of a bundle that was closed since.
    for (let take = 2; this.sessions.documents.get(address()) && !this.built.has(address()); take++)
      values.set('take', String(take));
    const uri = address();
    const { focus, lines } = this.keep(uri, (this.sessions.documents.get(uri) && this.built.get(uri)) ?? fresh);
    return { uri, isLog: true, range: Range.create(focus, 0, focus, lines[focus]?.offset ?? 0) };
  }

  /** Puts the whole timeline in the place of a glance, and tells where its lines went. Null when it is whole. */
  async complete(uri: string, signal: AbortSignal): Promise<number[] | null> {
    const glance = this.built.get(uri);
    const { bundle, query } = parse(uri);
    if (!glance?.partial) {
      prepareSoon(this.sessions.find(bundle));
      return null;
    }
    const result = await this.sessions.analyzed(bundle);
    const prepared = asksForVerdict(query, result.analysis) ? preparedFor(result) : undefined;
    const whole = await (prepared?.whole.get(signal) ?? shownWhole(result, query, signal));
    if (this.built.get(uri) !== glance) return null;
    this.built.set(uri, whole);
    prepareSoon(this.sessions.find(bundle));
    return movedLines(glance, whole);
  }

  async text(uri: string): Promise<string> {
    return (await this.at(uri)).lines.map(({ text }) => text).join('\n');
  }

  async describe(uri: string): Promise<DocumentFacts | null> {
    const { bundle, query } = parse(uri);
    if (!this.sessions.find(bundle)) return null;
    const { around, hosts, units } = await this.at(uri);
    const timeline = { around, hosts, units, query: { windowSeconds: defaultWindowSeconds, ...query } };
    return { bundle, isLog: true, timeline };
  }

  async lineAt(uri: string, line: number): Promise<ShownLine | undefined> {
    const session = this.sessions.find(parse(uri).bundle);
    const shown = this.built.get(uri)?.lines[line];
    const file = shown?.source && session?.file(shown.source.file);
    if (!session || !shown?.source || !file) return undefined;
    const [text = ''] = await readLines(file, shown.source.line, 1);
    return {
      session,
      location: { file: file.path, line: shown.source.line },
      text,
      range: () => Range.create(line, 0, line, shown.text.length),
      borrowed: { textColumn: shown.offset ?? shown.text.length },
    };
  }

  forget(bundle: string): void {
    giveWay();
    for (const uri of this.built.keys()) if (parse(uri).bundle === bundle) this.built.delete(uri);
  }

  private async at(uri: string): Promise<Timeline> {
    const { bundle, query } = parse(uri);
    return this.built.get(uri) ?? this.keep(uri, await shownWhole(await this.sessions.analyzed(bundle), query));
  }

  private keep(uri: string, timeline: Timeline): Timeline {
    const unshown = [...this.built.keys()].filter((other) => !this.sessions.documents.get(other));
    for (const other of unshown.slice(0, -spare)) this.built.delete(other);
    this.built.set(uri, timeline);
    return timeline;
  }
}

/** A cluster's events as entries. Each stands at the time when it last happened, and quotes the lines of its message. */
import { holdsState, type Bundle, type Location } from '../bundle';
import type { ClusterEvent, ClusterState } from '../cluster';
import type { AnalysisContext } from '../diagnosis';
import type { Entry, Window } from './entries';
import type { IndexedLog } from './time-index';

const states = new WeakMap<Bundle, ClusterState>();

/** Only those whose saved text `mayFit` are parsed: a must-gather has thousands. */
async function eventsOf(
  { bundle, judged = bundle }: AnalysisContext,
  mayFit: (text: string) => boolean,
): Promise<ClusterEvent[]> {
  if (!judged.files.some(holdsState)) return [];
  const { ClusterState, eventOf } = await import('../cluster');
  if (!states.has(judged)) states.set(judged, new ClusterState(judged));
  const events = (await states.get(judged)!.objects('Event', { mayFit })).map(eventOf);
  return events.filter(({ time, isDated }) => time !== undefined && isDated);
}

export async function eventEntries(context: AnalysisContext, { start, end }: Window): Promise<Entry[]> {
  const isWithin = (time: number): boolean => start <= time && time <= end;
  const mayFit = (text: string): boolean =>
    (text.match(/\d{4}-\d\d-\d\dT[\d:.]+Z/g) ?? []).map(Date.parse).some(isWithin);
  const logs = new Map<string, IndexedLog>();
  const events = (await eventsOf(context, mayFit)).filter(({ time }) => isWithin(time!));
  return events.map(({ file, time = 0, isWarning, kind, name, lines }): Entry => {
    if (!logs.has(file.path))
      logs.set(file.path, { file, onDisk: file.onDisk!, host: 'event', blocks: [], clockRemarks: [] });
    const [{ line, text }, ...more] = lines();
    const message = text.replace(/^\s*(?:"?(?:message|note)"?: )?/, '');
    const parts = {
      formats: [],
      time,
      level: isWarning ? 'warning' : 'info',
      source: `${kind}/${name}`,
      message,
    } as Entry['parts'];
    const lastLine = more.at(-1)?.line ?? line;
    return { log: logs.get(file.path)!, line, lastLine, text, parts, time, more, count: 1, until: time };
  });
}

/** The moment of the event whose message has this line, and the first line of that message. */
export async function momentOfEvent(
  context: AnalysisContext,
  place: Location & { text: string },
): Promise<{ time: number; line: Location } | undefined> {
  if (!context.bundle.files.some((file) => file.path === place.file && holdsState(file))) return undefined;
  const events = await eventsOf(context, (text) => text.includes(place.text.trim()));
  const event = events.find(
    ({ file, lines }) => file.path === place.file && lines().some(({ line }) => line === place.line),
  );
  return event && { time: event.time!, line: { file: place.file, line: event.lines()[0].line } };
}

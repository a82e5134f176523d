/** What most people ask for after a verdict: its timeline, and the overview's chart. */
import type { AnalysisContext } from '../diagnosis';
import { timelineWithoutSecrets } from '../report';
import {
  buildTimeline,
  errorChart,
  glanceAtTimeline,
  type ErrorChart,
  type Timeline,
  type TimelineQuery,
} from '../timeline';
import { Ahead } from './ahead';
import type { Session } from './session';

/** People copy from a timeline into tickets. The secrets are a jump to the source away. */
export async function shownGlance(
  context: AnalysisContext,
  query: TimelineQuery,
  signal?: AbortSignal,
): Promise<Timeline> {
  return timelineWithoutSecrets(await glanceAtTimeline(context, query, signal), context.bundle, signal);
}

export async function shownWhole(
  context: AnalysisContext,
  query: TimelineQuery,
  signal?: AbortSignal,
): Promise<Timeline> {
  return timelineWithoutSecrets(await buildTimeline(context, query, signal), context.bundle, signal);
}

interface Prepared {
  glance: Ahead<Timeline>;
  whole: Ahead<Timeline>;
  chart: Ahead<ErrorChart>;
}

const byResult = new WeakMap<AnalysisContext, Prepared>();

export function preparedFor(result: AnalysisContext): Prepared {
  const prepared = byResult.get(result) ?? {
    glance: new Ahead((signal) => shownGlance(result, {}, signal)),
    whole: new Ahead((signal) => shownWhole(result, {}, signal)),
    chart: new Ahead((signal) => errorChart(result, { signal })),
  };
  byResult.set(result, prepared);
  return prepared;
}

/** The glance comes first: it indexes the logs by time, and compiles the code, for all the rest. */
async function prepare(result: AnalysisContext): Promise<void> {
  const { glance, chart, whole } = preparedFor(result);
  if ((await glance.prepare()) && (await chart.prepare()) && glance.ready?.partial) await whole.prepare();
}

/** Milliseconds in which the editor has the machine to itself, to show the answer that it was just given. */
const drawingFirst = 300;

/** Call it after an answer. It prepares what is left, unless the bundle has been closed by then. */
export function prepareSoon(session: Session | undefined): void {
  setTimeout(() => session?.result && void prepare(session.result), drawingFirst);
}

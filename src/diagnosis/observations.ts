/** Runs the checks of a bundle's state, and turns what they report into sightings and marks. */
import type { BundleFile, Problem } from '../bundle';
import { matcherFor, namesIn } from '../rules';
import { checks } from './checks';
import type { Achievement, CheckContext, Observation } from './checks/check';
import type { Sighting } from './sightings';
import { spotOfQuote } from './spots';
import type { Mark, Reading, Stretch } from './stretches';

export interface Observed {
  sightings: Sighting[];
  marks: Mark[];
}

export async function observe(
  reading: Reading,
  files: BundleFile[],
  stretches: Stretch[],
  problems: Problem[],
): Promise<Observed> {
  const context: CheckContext = {
    bundle: reading.bundle,
    files,
    remember: (file, what, compute) => reading.cache.remember(file, what, compute),
    lastMarker(file, id) {
      const marks = stretches.filter((stretch) => stretch.file === file).flatMap((stretch) => stretch.marks);
      const last = marks.findLast(({ marker }) => marker.id === id)?.last;
      return last && { file: file.path, line: last.line, range: last.range, text: last.text };
    },
    problem: (file, message) => problems.push({ file: file.path, message }),
  };
  const observed: Observed = { sightings: [], marks: [] };
  for (const check of checks) {
    reading.signal?.throwIfAborted();
    for (const result of await check(context)) {
      if ('finishes' in result) observed.marks.push(markOf(reading, result));
      else observed.sightings.push(...sightingsOf(reading, result));
    }
  }
  return observed;
}

function markOf({ bundle }: Reading, { finishes, title, quote, time }: Achievement): Mark {
  const spot = spotOfQuote(bundle, quote, time);
  return { marker: { id: `${finishes}-recorded`, title, finishes }, first: spot, last: spot, byInstaller: false };
}

function sightingsOf({ bundle, catalogue }: Reading, observation: Observation): Sighting[] {
  const { quotes, names = {}, phase, recovered, time, count = 1, message } = observation;
  const [spot, ...more] = quotes.map((quote, index) => spotOfQuote(bundle, quote, index === 0 ? time : undefined));
  if (!spot) return [];
  const state = { more, names, phase, recovered, timed: time !== undefined };
  const place = { count, first: spot, last: spot, byInstaller: false };
  const sightings: Sighting[] = [];

  // A silenced rule is not in the catalogue.
  const rule = catalogue.rules.find(({ id }) => id === observation.rule);
  if (rule) sightings.push({ ...place, rule, state, instance: rule.per && names[rule.per] });
  for (const line of message?.split('\n').slice(0, 50) ?? []) {
    const { best } = matcherFor(catalogue).match(line, []);
    if (best?.rule.kind !== 'cause' || sightings.some((known) => known.rule === best.rule)) continue;
    const quoted = { ...state, more: [], names: { ...names, ...namesIn(best.rule, line) } };
    sightings.push({ ...place, rule: best.rule, fault: best.fault, activity: best.activity, state: quoted });
  }
  return sightings;
}

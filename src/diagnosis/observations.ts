/** Runs the checks of a bundle's state, and turns what they report into complaints and signs. */
import { pace, type Bundle, type Problem } from '../bundle';
import { matcherFor, modelOf, namesIn, signMarker, targetIn, type Catalogue, type Match, type Rule } from '../rules';
import { checks } from './checks';
import type { Achievement, Acquittal, CheckContext, Observation, Setback } from './checks/check';
import type { Leads } from './cluster-logs';
import type { Complaint, Trail } from './complaints';
import { entryOfQuote } from './entries';
import { brokeLater } from './facts';
import type { Sign, Reading, Log } from './logs';

export interface Observed {
  complaints: Complaint[];
  signs: Sign[];
  failedLogs: Set<string>;
  leads: Leads;
}

export async function observe(reading: Reading, logs: Log[], problems: Problem[]): Promise<Observed> {
  const { bundle, catalogue } = reading;
  const context: CheckContext = {
    bundle,
    model: modelOf(catalogue),
    rule: (id) => catalogue.rules.find((rule) => rule.id === id),
    files: bundle.files,
    remember: (file, what, compute) => reading.cache.remember(file, what, compute),
    carry: (file, what, start) => reading.cache.carry(file, what, start) ?? start(),
    lastMarker(file, id) {
      const signs = logs.filter((log) => log.file === file).flatMap((log) => log.signs);
      const last = signs.findLast(({ marker }) => marker.id === id)?.last;
      return last && { file: file.path, line: last.line, range: last.range, text: last.text };
    },
    problem: (file, message) => problems.push({ file: file.path, message }),
  };
  const observed: Observed = { complaints: [], signs: [], failedLogs: new Set(), leads: new Map() };
  for (const check of checks) {
    await pace(reading.signal);
    for (const result of await check(context)) {
      if ('finishes' in result || 'reopens' in result) observed.signs.push(signOf(reading, result));
      else if ('works' in result) observed.signs.push(...signsOfWorking(context, result));
      else {
        observed.complaints.push(...complaintsOf(reading, result));
        for (const path of result.failedLogs ?? []) if (path !== undefined) observed.failedLogs.add(path);
        const trail = !result.aside && !result.young && trailOf(bundle, result, false);
        if (trail) for (const file of result.logs ?? []) observed.leads.set(file, trail);
      }
    }
  }
  return observed;
}

function signsOfWorking({ bundle, model }: CheckContext, { works, rules, host, says, quote }: Acquittal): Sign[] {
  const entry = entryOfQuote(bundle, quote);
  const ids = works.map((each) => signMarker('works', typeof each === 'string' ? model.get(each) : each));
  const shared = { first: entry, last: entry, byInstaller: false, host, says, acquits: rules };
  return (ids.length > 0 ? ids : ['acquittal']).map((id) => ({ marker: { id }, ...shared }));
}

function signOf({ bundle }: Reading, { quote, time, ...meaning }: Achievement | Setback): Sign {
  const entry = entryOfQuote(bundle, quote, time);
  const setback = 'reopens' in meaning && (meaning.brokeLater ? brokeLater : `${meaning.reopens}-reopened`);
  const id = setback || `${(meaning as Achievement).finishes}-recorded`;
  return { marker: { id, ...meaning }, first: entry, last: entry, byInstaller: false };
}

/** What its message or its logs name lies one link further down than the observation itself. */
function trailOf(bundle: Bundle, { trail }: Observation, isOwn: boolean): Trail | undefined {
  const steps = trail?.steps.map(({ quote, ...step }) => ({ ...step, entry: entryOfQuote(bundle, quote) }));
  return trail && { steps: steps!.slice(Number(isOwn)), depth: trail.depth + (isOwn ? 0 : 0.1) };
}

function complaintsOf(reading: Reading, observation: Observation): Complaint[] {
  const { bundle, catalogue } = reading;
  const { quotes, names = {}, phase, recovered, time, count = 1, about, during, young, aside } = observation;
  const [entry, ...more] = quotes.map((quote, index) => entryOfQuote(bundle, quote, index === 0 ? time : undefined));
  if (!entry) return [];
  const state = { more, names, phase, recovered, about, during, young, aside, timed: time !== undefined };
  const place = { count, host: observation.host ?? entry.file.host, first: entry, last: entry, byInstaller: false };
  const complaints: Complaint[] = [];

  // A silenced rule is not in the catalogue.
  const rule = catalogue.rules.find(({ id }) => id === observation.rule);
  const trail = trailOf(bundle, observation, true);
  if (rule) complaints.push({ ...place, rule, state, trail, target: rule.per && names[rule.per] });
  for (const { best, line, rule } of matchesIn(reading, observation)) {
    if (complaints.some((known) => known.rule === rule)) continue;
    const quote = observation.quoteWords?.(best.fragment);
    const own = quote ? entryOfQuote(bundle, quote) : entry;
    const quoted = {
      ...state,
      about: rule === best.rule ? aboutQuoted(reading, rule, about) : about,
      more: [],
      names: { ...names, ...namesIn(best.rule, line) },
    };
    const lines = { first: own, last: own, trail: trailOf(bundle, observation, false) };
    complaints.push({ ...place, ...lines, ...best, rule, target: targetIn(best, line), state: quoted });
  }
  return complaints;
}

/** The causes that the message names. After bootstrap a specific symptom counts too: it says more than "degraded". */
function matchesIn({ catalogue }: Reading, observation: Observation): { best: Match; line: string; rule: Rule }[] {
  const { message, trail, namesOnlyCauses } = observation;
  const tells = ({ kind, generic, transient, per }: Rule): boolean =>
    kind === 'cause' ||
    (kind === 'symptom' && !!trail && !namesOnlyCauses && !generic && !transient && per !== 'operator');
  return (message?.split('\n').slice(0, 50) ?? []).flatMap((line) => {
    const { best } = matcherFor(catalogue).match(line, []);
    const rule = best && tells(best.rule) && ruleForWriter(catalogue, best.rule, observation);
    return rule ? { best, line, rule } : [];
  });
}

/**
 * What any program may die of is filed under the control plane only for want of knowing the program. For the last words
 * of another pod, the operators' rule of that name counts, and a generic rule says less than that the pod crashed.
 */
function ruleForWriter({ rules }: Catalogue, rule: Rule, observation: Observation): Rule | undefined {
  if (!observation.isLastWords || rule.category !== 'control-plane' || rule.teamFile !== undefined) return rule;
  if (rules.find(({ id }) => id === observation.rule)?.category === 'control-plane') return rule;
  return rule.generic ? undefined : (rules.find(({ id }) => id === rule.id.replace(rule.category, 'operator')) ?? rule);
}

/** A symptom stays with the component that reports it, unless it is about something that this one needs. */
function aboutQuoted({ catalogue }: Reading, rule: Rule, reporter: string | undefined): string | undefined {
  const model = modelOf(catalogue);
  const own = model.withId(reporter);
  return rule.kind === 'symptom' && own && !model.needs(own, model.aboutRule(rule)) ? reporter : undefined;
}

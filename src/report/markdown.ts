import { version } from '../../package.json';
import type { Host, Location } from '../bundle';
import type { Analysis, Evidence, Finding, Link, Verdict, Waiting } from '../diagnosis';
import { counted, duration } from '../words';
import { code, fenced, prose } from './markdown-quoting';
import { redactAnalysis } from './redaction/analysis';
import { KnownSecrets } from './redaction/known';
import { redactSummary } from './redaction/summary';
import * as words from './wording';

/** A ticket has a size limit and a reader. The JSON has everything. */
const most = { evidence: 5, items: 8, findings: 5, ruledOut: 2, hosts: 20 };

type Block = string | false | undefined;

/** A report for a ticket or a forum, without secrets. `known` adds those that the bundle gives away elsewhere. */
export function markdownReport(original: Analysis, source: words.BundleSummary, known = new KnownSecrets()): string {
  const analysis = redactAnalysis(original, known);
  const bundle = redactSummary(source, known);
  const { verdict, waiting, yearKnown } = analysis;
  const advice = verdict ?? waiting?.lead;
  const quote = (evidence: Evidence): string => quoted(evidence, yearKnown);

  const blocks: Block[] = [
    `# ${prose(words.headline(analysis))}`,
    `**${words.standingWords[words.standingOf(analysis)]}.** ${prose(analysis.summary)}`,
    ...(verdict ? verdictBlocks(verdict, analysis) : []),
    waiting ? words.waitTimes(waiting, yearKnown) : undefined,
    ...section('From cause to failure', chain(verdict?.chain ?? [])),
    ...(waiting ? section(words.ifItDoesNotEnd, lead(waiting)) : []),
    ...section('Environment', environment(analysis, bundle)),
    ...section('Evidence', ...(advice?.evidence.slice(0, most.evidence).map(quote) ?? [])),
    ...section(
      waiting ? 'What to check then' : 'Next steps',
      advice?.nextSteps.map((step, index) => `${index + 1}. ${prose(step)}`).join('\n'),
      words.isWebLink(advice?.docs) && `Documentation: <${advice.docs}>`,
    ),
    ...section('Progress', progress(analysis)),
    ...section('Components', components(analysis)),
    ...section(verdict ? 'Other possible causes' : 'Possible causes', findings(analysis, 'cause')),
    ...section('Symptoms', findings(analysis, 'symptom')),
    ...section('Ruled out', ruledOut(analysis)),
    ...section(
      'Errors that no rule explains',
      ...analysis.unexplained
        .slice(0, waiting && !words.unexplainedMatter(analysis) ? 0 : most.evidence)
        .flatMap((error) => error.evidence.slice(0, 1).map((first) => quoted(first, yearKnown, words.extent(error)))),
    ),
    ...section('Hosts', list(bundle.hosts.map(host), most.hosts)),
    ...section(
      'Last stage of each host',
      list(
        words.lastStages(analysis).map((last) => `${code(last.host)}: ${prose(last.stage)} (${place(last.evidence)})`),
        most.hosts,
      ),
    ),
    ...section('Earlier attempts', earlierAttempts(analysis)),
    ...section('Other installs in these logs', otherInstalls(analysis)),
    ...section('What is missing', missing(analysis)),
    '---',
    `Written by Bootstrap Triage ${version}. Secrets were removed on a best-effort basis; names and addresses were not.`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function section(title: string, ...blocks: Block[]): Block[] {
  return blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
}

function list(items: string[], limit = most.items): string {
  const shown = items.length > limit + 1 ? [...items.slice(0, limit), `and ${items.length - limit} more`] : items;
  return shown.map((item) => `- ${item}`).join('\n');
}

function place({ file, line }: Location): string {
  return code(`${file}:${line}`);
}

function quoted(evidence: Evidence, yearKnown: boolean, note?: string): string {
  const about = note ? [prose(note)] : [evidence.time && words.moment(evidence.time, yearKnown)];
  const caption = [place(evidence), ...about].filter(Boolean).join(', ');
  return `${caption}\n\n${fenced(evidence.unfolded ?? (evidence.textStart ? '…' : '') + evidence.text)}`;
}

function verdictBlocks(verdict: Verdict, analysis: Analysis): Block[] {
  const finding = words.verdictFinding(analysis);
  return [
    prose(verdict.explanation),
    `Confidence: **${verdict.confidence}**. Rule: ${code(verdict.rule)}.` +
      (finding ? ` Seen in ${prose(words.extent(finding))}.` : ''),
  ];
}

function chain(links: Link[]): string {
  const steps = links.map(({ text, evidence }, index) => {
    return `${index + 1}. ${index > 0 ? '→ ' : ''}${prose(text)}${evidence ? ` (${place(evidence)})` : ''}`;
  });
  return steps.length > 1 ? steps.join('\n') : '';
}

function lead(waiting: Waiting): string {
  const { lead } = waiting;
  if (!lead) return prose(words.withoutLead(waiting));
  return `Look at this first: ${prose(lead.title)} (${code(lead.rule)}).\n\n${prose(lead.explanation)}`;
}

function components(analysis: Analysis): string {
  const groups = words.byComponent(analysis);
  const working = groups.filter(([worst]) => worst.status === 'working');
  const open = groups
    .filter((group) => !working.includes(group))
    .map((group) => `${prose(group[0].title)}: ${prose(words.whereAndHow(group))}`);
  const rest = working.length > 0 ? [`Working: ${working.map(([{ title }]) => prose(title)).join(', ')}`] : [];
  return list([...open, ...rest], Infinity);
}

function otherInstalls({ installs, yearKnown }: Analysis): string {
  const others = installs.filter(({ judged }) => !judged);
  return list(
    others.map(({ path, time }) => `${code(path)}${time ? `, ${words.moment(time, yearKnown)}` : ''}: not judged`),
  );
}

function environment({ environment, installs }: Analysis, bundle: words.BundleSummary): string {
  const facts = words.environmentFacts(environment).map(([label, value = '']) => `${label}: ${prose(value)}`);
  const judged = installs
    .filter((each) => each.judged)
    .map(({ path }) => `Install: ${code(path)}, one of ${installs.length}`);
  return list([...facts, `Logs: ${code(bundle.name)}`, ...judged]);
}

function progress({ phases, stopped, yearKnown }: Analysis): string {
  const lines = phases
    .filter(({ state }) => state !== 'unknown')
    .map(({ title, state, endedAt, evidence }) => {
      let how = words.phaseStateWords[state];
      if (state === 'finished' && endedAt) how += ` ${words.moment(endedAt, yearKnown)}`;
      if (state === 'stopped') how = `**${how}**${stopped?.seconds ? ` for ${duration(stopped.seconds * 1000)}` : ''}`;
      return `${prose(title)}: ${how}${evidence ? ` (${place(evidence)})` : ''}`;
    });
  return list(lines, Infinity);
}

function finding(alike: [Finding, ...Finding[]]): string {
  const [found] = alike;
  const facts = [counted(found.count, 'line'), found.evidence[0] && place(found.evidence[0])]
    .filter(Boolean)
    .join(', ');
  const also = words.alsoAbout(alike);
  return `${prose(found.title)} (${facts}${also ? `; ${prose(also)}` : ''}). ${prose(found.reason)}`;
}

function findings(analysis: Analysis, role: Finding['role']): string {
  return list(words.byRule(words.otherFindings(analysis, role)).map(finding), most.findings);
}

/** The errors that a reader of the logs will meet and wonder about. Of an install that has not failed, only their number. */
function ruledOut(analysis: Analysis): string {
  const runnerUp = analysis.verdict?.runnerUp;
  const [recovered, noise] = [words.otherFindings(analysis, 'recovered'), words.otherFindings(analysis, 'noise')];
  const shown = [recovered, noise].flatMap((all) =>
    words.byRule(all).slice(0, analysis.outcome === 'failed' ? most.ruledOut : 0),
  );
  const rest = recovered.length + noise.length - shown.flat().length;
  return list([
    ...(runnerUp ? [`Next most likely: ${prose(runnerUp.title)}. ${prose(runnerUp.reason)}`] : []),
    ...shown.map((alike) => `${words.roleWords[alike[0].role].heading}: ${finding(alike)}`),
    ...(rest > 0 ? [`${counted(rest, shown.length > 0 ? 'more finding' : 'finding')} that passed or did no harm`] : []),
  ]);
}

function host(described: Host): string {
  const { name, role, empty, gatherFailure, failedUnits } = described;
  const names = (things: { name: string }[]): string => things.map((thing) => code(thing.name)).join(', ');
  const containers = words.failedContainers(described);
  const notes = [
    empty && 'no logs were gathered',
    gatherFailure && code(gatherFailure.message),
    failedUnits.length > 0 && `failed units: ${names(failedUnits)}`,
    containers.length > 0 && `failed containers: ${names(containers)}`,
  ].filter(Boolean);
  const label = role === name || role === 'unknown' ? code(name) : `${code(name)} (${role})`;
  return `${label}: ${notes.join('; ') || 'logs gathered'}`;
}

function earlierAttempts({ earlierAttempts, yearKnown }: Analysis): string {
  return list(
    earlierAttempts.toReversed().map(({ startedAt, summary, start }) => {
      return `${startedAt ? `${words.moment(startedAt, yearKnown)}: ` : ''}${prose(summary)} (${place(start)})`;
    }),
  );
}

function missing(analysis: Analysis): string {
  return list([
    ...analysis.missing.map(({ what, why, how }) => `${prose(what.replace(/\.$/, ''))}. ${prose(why)} ${prose(how)}`),
    ...words.unread(analysis).map(({ file, message }) => `Could not read ${code(file)}: ${prose(message)}`),
  ]);
}

import { version } from '../../package.json';
import type { Host, Location } from '../bundle';
import type { Analysis, Evidence, Finding, Verdict } from '../diagnosis';
import { code, fenced, prose } from './markdown-quoting';
import { redactAnalysis } from './redaction/analysis';
import { KnownSecrets } from './redaction/known';
import { redactSummary } from './redaction/summary';
import * as words from './wording';

/** A ticket has a size limit and a reader. The JSON has everything. */
const most = { evidence: 5, items: 8, hosts: 20 };

type Block = string | false | undefined;

/** A report for a ticket or a forum, without secrets. `known` adds those that the bundle gives away elsewhere. */
export function markdownReport(original: Analysis, source: words.BundleSummary, known = new KnownSecrets()): string {
  const analysis = redactAnalysis(original, known);
  const bundle = redactSummary(source, known);
  const { verdict, yearKnown } = analysis;
  const quote = (evidence: Evidence): string => quoted(evidence, yearKnown);

  const blocks: Block[] = [
    `# ${prose(words.headline(analysis))}`,
    `**${words.outcomeWords[analysis.outcome]}.** ${prose(analysis.summary)}`,
    ...(verdict ? verdictBlocks(verdict, analysis) : []),
    ...section('Environment', environment(analysis, bundle)),
    ...section('Evidence', ...(verdict?.evidence.slice(0, most.evidence).map(quote) ?? [])),
    ...section(
      'Next steps',
      verdict?.nextSteps.map((step, index) => `${index + 1}. ${prose(step)}`).join('\n'),
      words.isWebLink(verdict?.docs) && `Documentation: <${verdict.docs}>`,
    ),
    ...section('Progress', progress(analysis)),
    ...section(verdict ? 'Other possible causes' : 'Possible causes', findings(analysis, 'cause')),
    ...section('Symptoms', findings(analysis, 'symptom')),
    ...section('Ruled out', ruledOut(analysis)),
    ...section(
      'Errors that no rule explains',
      ...analysis.unexplained
        .slice(0, most.evidence)
        .flatMap((error) => error.evidence.slice(0, 1).map((first) => quoted(first, yearKnown, words.extent(error)))),
    ),
    ...section('Hosts', list(bundle.hosts.map(host), most.hosts)),
    ...section(
      'Last stage of each host',
      list(
        analysis.hostStages.map((last) => `${code(last.host)}: ${prose(last.stage)} (${place(last.evidence)})`),
        most.hosts,
      ),
    ),
    ...section('Earlier attempts', earlierAttempts(analysis)),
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
  return `${caption}\n\n${fenced((evidence.textStart ? '…' : '') + evidence.text)}`;
}

function verdictBlocks(verdict: Verdict, analysis: Analysis): Block[] {
  const finding = words.verdictFinding(analysis);
  return [
    prose(verdict.explanation),
    `Confidence: **${verdict.confidence}**. Rule: ${code(verdict.rule)}.` +
      (finding ? ` Seen in ${prose(words.extent(finding))}.` : ''),
  ];
}

function environment({ environment }: Analysis, bundle: words.BundleSummary): string {
  const facts = words.environmentFacts(environment).map(([label, value = '']) => `${label}: ${prose(value)}`);
  return list([...facts, `Logs: ${code(bundle.name)}`]);
}

function progress({ phases, stopped, yearKnown }: Analysis): string {
  const lines = phases
    .filter(({ state }) => state !== 'unknown')
    .map(({ title, state, endedAt, evidence }) => {
      let how = words.phaseStateWords[state];
      if (state === 'finished' && endedAt) how += ` ${words.moment(endedAt, yearKnown)}`;
      if (state === 'stopped') how = `**${how}**${stopped?.seconds ? ` for ${words.duration(stopped.seconds)}` : ''}`;
      return `${prose(title)}: ${how}${evidence ? ` (${place(evidence)})` : ''}`;
    });
  return list(lines, Infinity);
}

function finding(found: Finding): string {
  const where = found.evidence[0] ? `, ${place(found.evidence[0])}` : '';
  return `${prose(found.title)} (${words.count(found.count, 'line')}${where}). ${prose(found.reason)}`;
}

function findings(analysis: Analysis, role: Finding['role']): string {
  return list(words.otherFindings(analysis, role).map(finding));
}

function ruledOut(analysis: Analysis): string {
  const runnerUp = analysis.verdict?.runnerUp;
  return list([
    ...(runnerUp ? [`Runner-up: ${prose(runnerUp.title)}. ${prose(runnerUp.reason)}`] : []),
    ...words.otherFindings(analysis, 'recovered').map((found) => `Recovered: ${finding(found)}`),
    ...words.otherFindings(analysis, 'noise').map((found) => `Harmless: ${finding(found)}`),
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

function missing({ missing, problems }: Analysis): string {
  return list([
    ...missing.map(({ what, why, how }) => `${prose(what.replace(/\.$/, ''))}. ${prose(why)} ${prose(how)}`),
    ...problems.map(({ file, message }) => `Could not read ${code(file)}: ${prose(message)}`),
  ]);
}

/** The rows for what an analysis says, the verdict first. */
import { posix } from 'node:path';
import type { Quote } from '../../bundle';
import type { Advice, Analysis, Evidence, Finding, Outcome, PhaseProgress, Role, Verdict } from '../../diagnosis';
import { parseLine } from '../../logs';
import { counted, details, duration, group, icons, moment, paragraphs, roleIcons, type Icon, type Row } from './row';

const outcomeIcons: Record<Outcome, Icon> = {
  failed: icons.error,
  succeeded: icons.passed,
  undecided: icons.unknown,
};

const phaseLooks: Record<PhaseProgress['state'], [string, Icon]> = {
  finished: ['finished', icons.passed],
  stopped: ['stopped here', icons.error],
  running: ['the logs end here', ['ellipsis']],
  'not-reached': ['not reached', ['circle-large-outline', 'disabledForeground']],
  unknown: ['not in these logs', ['dash', 'disabledForeground']],
};

const confidenceLabels = { high: 'High confidence', medium: 'Medium confidence', low: 'Low confidence: only a lead' };

/** More lines than this would push the next steps out of sight. */
const leadingEvidence = 4;

/** How the install stands, in two or three words. A failure to watch it or to gather its logs is not its own. */
export function standing({ outcome, verdict, completed }: Analysis): { words: string; icon: Icon } {
  if (verdict?.subject === 'workstation') return { words: 'Cluster may be fine', icon: icons.warning };
  if (verdict?.subject === 'gathering') return { words: 'Gathering failed', icon: icons.warning };
  const words = {
    failed: 'Install failed',
    succeeded: completed === 'bootstrap' ? 'Bootstrap completed' : 'Install completed',
    undecided: 'Install undecided',
  };
  return { words: words[outcome], icon: outcomeIcons[outcome] };
}

export function analysisRows(analysis: Analysis): Row[] {
  const { verdict, summary, outcome } = analysis;
  const own = analysis.findings.find(({ rule }) => rule === verdict?.rule);
  const byRole = (label: string, role: Role, more?: Partial<Row>): Row[] => {
    const findings = analysis.findings.filter((finding) => finding.role === role && finding !== own);
    return group(label, roleIcons[role], findings.map(findingRow), more);
  };
  // Without a verdict, these are what there is to go on.
  const expanded = !verdict && outcome !== 'succeeded';
  return [
    verdict
      ? verdictRow(verdict, summary, own)
      : { key: 'summary', label: summary, icon: outcomeIcons[outcome], opens: 'overview', menus: ['verdict'] },
    ...group('Last stage of each host', ['server'], analysis.hostStages.map(stageRow), { expanded: true }),
    ...byRole(verdict ? 'Other possible causes' : 'Possible causes', 'cause', { expanded }),
    ...byRole('Symptoms', 'symptom', { expanded }),
    ...byRole('Recovered', 'recovered', { tooltip: 'Errors that the install got past.' }),
    ...byRole('Harmless', 'noise', { tooltip: 'Lines that look alarming and do no harm here.' }),
    ...group('Unexplained errors', icons.unknown, analysis.unexplained.map(unexplainedRow), {
      expanded,
      tooltip: 'Errors that no rule explains, and that were still repeating when their log ended.',
    }),
    ...group('Missing logs', ['search'], analysis.missing.map(missingRow), {
      expanded: expanded || verdict?.confidence === 'low',
    }),
    ...phaseRows(analysis),
    ...group('Earlier attempts', ['history'], analysis.earlierAttempts.map(attemptRow).reverse()),
  ];
}

function verdictRow(verdict: Verdict, summary: string, finding: Finding | undefined): Row {
  const { title, confidence, explanation, evidence, runnerUp } = verdict;
  const reassurance: Row = {
    key: 'workstation',
    label: 'The cluster may be fine',
    description: 'no reinstall needed',
    tooltip: explanation,
    icon: icons.passed,
    opens: 'overview',
  };
  return {
    key: 'verdict',
    label: title,
    tooltip: paragraphs(
      `Verdict, with ${confidence} confidence: ${title}`,
      explanation,
      summary,
      runnerUp && `Next most likely: ${runnerUp.title}. ${runnerUp.reason}`,
    ),
    icon: verdict.subject === 'cluster' ? icons.error : icons.warning,
    opens: evidence[0] ?? 'overview',
    menus: ['verdict'],
    expanded: true,
    children: [
      ...(verdict.subject === 'workstation' ? [reassurance] : []),
      // A row of its own, since a title seldom leaves room beside it.
      {
        key: 'confidence',
        label: confidenceLabels[confidence],
        description: finding && details(counted(finding.count, 'line'), finding.hosts.join(', ')),
        tooltip: paragraphs(explanation, 'Click for the overview.'),
        icon: ['dashboard'],
        opens: 'overview',
      },
      ...evidence.slice(0, leadingEvidence).map(quoteRow),
      ...group('More evidence', ['quote'], evidence.slice(leadingEvidence).map(quoteRow)),
      ...stepRows(verdict, { expanded: true }, 'overview'),
    ],
  };
}

function findingRow(finding: Finding): Row {
  const { rule, role, title, explanation, reason, count, hosts, evidence } = finding;
  const needsAction = role === 'cause' || role === 'symptom';
  return {
    key: rule,
    label: title,
    description: details(count > 1 && counted(count, 'time'), hosts.join(', ')),
    tooltip: paragraphs(title, explanation, reason, details(rule, span(finding))),
    icon: roleIcons[role],
    opens: evidence[0],
    children: [...evidence.map(quoteRow), ...(needsAction ? stepRows(finding) : [])],
  };
}

function stepRows({ nextSteps }: Advice, more: Partial<Row> = {}, opens?: Row['opens']): Row[] {
  const steps = nextSteps.map((step, index): Row => {
    // A span with a space in it is a command. Others name a file, a field or a host.
    const commands = (step.match(/`[^`]+`/g) ?? []).map((code) => code.slice(1, -1)).filter((code) => / /.test(code));
    const label = `${index + 1}. ${step.replaceAll('`', '')}`;
    return { key: String(index), label, tooltip: step, opens, copies: commands.join('\n') || step, menus: ['step'] };
  });
  return group('Next steps', ['lightbulb'], steps, more);
}

export function quoteRow(quote: Quote | Evidence): Row {
  const { file, line, text, range, host, time, textStart = 0 }: Evidence = quote;
  const message = parseLine(text).message.trim();
  // The side bar is narrow, so a match far into the message comes first.
  const matched = range && text.slice(range.start - textStart, range.end - textStart);
  const at = matched ? message.indexOf(matched) : -1;
  return {
    key: `${file}:${line}`,
    label: `${shortName(file)}:${line}`,
    description: details(host, (at > 40 ? `… ${message.slice(at)}` : message).slice(0, 300)),
    tooltip: paragraphs(details(`${file}:${line}`, host, time && `${moment(time)} UTC`), text),
    icon: ['quote'],
    opens: quote,
    copies: text,
    menus: time ? ['timed'] : [],
  };
}

function shortName(file: string): string {
  return posix
    .basename(file)
    .replace(/-[0-9a-f]{12,64}(?=\.)/, '')
    .replace('.openshift_install.log', 'installer');
}

function stageRow({ host, stage, evidence }: Analysis['hostStages'][number]): Row {
  return { ...quoteRow(evidence), key: host, label: host, description: stage, icon: ['vm'] };
}

function unexplainedRow(error: Analysis['unexplained'][number]): Row {
  const facts = details(counted(error.count, 'time'), error.hosts.join(', '), span(error));
  return {
    key: error.shape,
    label: `${error.count.toLocaleString('en')} × ${error.shape}`,
    description: details(error.hosts.join(', '), span(error)),
    tooltip: paragraphs(error.shape, facts),
    opens: error.evidence[0],
    children: error.evidence.map(quoteRow),
  };
}

function missingRow({ what, why, how, evidence }: Analysis['missing'][number]): Row {
  const [label, description] = [what, how].map((text) => text.replaceAll('`', '')) as [string, string];
  return {
    key: what,
    label,
    description,
    tooltip: paragraphs(what, why, how),
    opens: evidence ?? 'overview',
    copies: how,
    menus: how.includes('Gather bootstrap logs') ? ['gatherable'] : [],
  };
}

function phaseRows({ phases, stopped, completed }: Analysis): Row[] {
  if (phases.every(({ state }) => state === 'unknown')) return [];
  const rows = phases.map(({ phase, title, state, startedAt, endedAt, evidence }): Row => {
    const [word, icon] = phaseLooks[state];
    const elapsed = startedAt && endedAt ? (Date.parse(endedAt) - Date.parse(startedAt)) / 1000 : undefined;
    const seconds = state === 'stopped' ? stopped?.seconds : elapsed;
    return {
      key: phase,
      label: title,
      description: details(word, Boolean(seconds) && duration(seconds ?? 0), moment(startedAt ?? endedAt)),
      icon,
      opens: evidence,
      menus: evidence?.time ? ['timed'] : [],
    };
  });
  const description = stopped ? `stopped at ${stopped.title}` : completed && `${completed} complete`;
  return group('Phases', ['milestone'], rows, { description });
}

function attemptRow({
  outcome,
  summary,
  startedAt,
  version,
  clusterDomain,
  start,
}: Analysis['earlierAttempts'][number]): Row {
  const facts = details(version, clusterDomain);
  return {
    key: `${start.file}:${start.line}`,
    label: moment(startedAt) ?? `Line ${start.line}`,
    description: details(summary, facts),
    tooltip: paragraphs(summary, facts),
    icon: outcomeIcons[outcome],
    opens: start,
  };
}

function span({ firstTime, lastTime }: { firstTime?: string; lastTime?: string }): string | undefined {
  return firstTime && (firstTime === lastTime ? moment(firstTime) : `${moment(firstTime)} to ${moment(lastTime)}`);
}

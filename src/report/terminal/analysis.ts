/** The analysis as a short text for a terminal. */
import type { Analysis, Evidence, Finding, Verdict } from '../../diagnosis';
import { parseLine } from '../../logs';
import { Page, type TextStyle } from './layout';

const shownEvidence = 4;
const shownRows = 6;

export function textReport(analysis: Analysis, style: TextStyle): string {
  const { verdict, outcome, summary, environment } = analysis;
  const page = new Page(style);
  if (verdict) {
    const label = { high: 'Cause', medium: 'Likely cause', low: 'Best lead' }[verdict.confidence];
    page.paragraph(`${label}: ${verdict.title}`, { tint: verdict.confidence === 'low' ? 'yellow' : 'red' });
    page.line(`${verdict.rule}, ${verdict.confidence} confidence`, 'dim').line('').paragraph(summary);
  } else {
    page.paragraph(summary, { tint: ({ succeeded: 'green', undecided: 'yellow', failed: 'red' } as const)[outcome] });
  }
  const { distribution, version, platform, method, clusterDomain } = environment;
  const facts = [
    version && [distribution, version].join(' ').trim(),
    platform && `platform ${platform}`,
    method && `${method} install`,
    clusterDomain,
  ].filter(Boolean);
  if (facts.length > 0) page.paragraph(facts.join(', '), { tint: 'dim' });
  if (verdict) writeVerdict(page, verdict);
  writeOthers(page, analysis);
  return page.toString();
}

function writeVerdict(page: Page, { explanation, evidence, nextSteps, runnerUp, docs }: Verdict): void {
  page.line('').paragraph(explanation).heading('Evidence');
  for (const each of evidence.slice(0, shownEvidence)) writeEvidence(page, each);
  if (nextSteps.length > 0) page.heading('Next steps');
  nextSteps.forEach((step, index) => page.paragraph(step, { bullet: `  ${index + 1}. ` }));
  if (docs) page.line(`  More: ${docs}`, 'dim');
  if (runnerUp) page.line('').paragraph(`Ranked above "${runnerUp.title}". ${runnerUp.reason}`, { tint: 'dim' });
}

function writeEvidence(page: Page, evidence: Evidence): void {
  page.line(`  ${evidence.file}:${evidence.line}`, 'cyan');
  const text = excerpt(evidence, 2 * (page.style.width - 8));
  if (text) page.paragraph(text, { bullet: '    ', tint: 'dim' });
}

/** The message, cut down to the part that ends in the match: the end of an error chain is its cause. */
function excerpt({ text, range, textStart = 0 }: Evidence, length: number): string {
  const message = parseLine(text).message.replace(/\s+/g, ' ').trim();
  if (message.length <= length) return message;
  const marked = range ? text.slice(range.start - textStart, range.end - textStart) : '';
  const at = marked ? message.lastIndexOf(marked) : -1;
  const end = at < 0 ? length : Math.min(message.length, Math.max(length, at + marked.length + length / 4));
  return `${end > length ? '…' : ''}${message.slice(end - length, end)}${end < message.length ? '…' : ''}`;
}

function writeOthers(page: Page, analysis: Analysis): void {
  const { verdict, findings, hostStages, unexplained, missing, earlierAttempts, problems, yearKnown } = analysis;
  const time = (iso?: string): string => (iso ? `${iso.slice(yearKnown ? 0 : 5, 19).replace('T', ' ')}` : '');
  const list = <T>(title: string, rows: T[], write: (row: T) => void): void => {
    if (rows.length > 0) page.heading(title);
    rows.slice(0, shownRows).forEach(write);
    if (rows.length > shownRows) page.line(`  and ${rows.length - shownRows} more (--json has all)`, 'dim');
  };
  const item = (text: string): Page => page.paragraph(text, { bullet: '  - ' });
  const ofRole = (role: Finding['role']): Finding[] =>
    findings.filter((each) => each.role === role && each.rule !== verdict?.rule);

  list('Also wrong', ofRole('cause'), ({ title, evidence: [place] }) =>
    item(`${title} (${place?.file}:${place?.line})`),
  );
  list('Hosts', hostStages, ({ host, stage }) => item(`${host}: ${stage}`));
  list('Errors that no rule explains', unexplained, ({ count, hosts, firstTime, lastTime, evidence: [place] }) => {
    const span = [...new Set([time(firstTime), time(lastTime)])].join(' to ');
    item(
      [count === 1 ? 'once' : `${count} times`, hosts.length > 0 && `on ${hosts.join(', ')}`, span && `${span} UTC`]
        .filter(Boolean)
        .join(', '),
    );
    if (place)
      page
        .line(`    ${place.file}:${place.line}`, 'cyan')
        .paragraph(excerpt(place, 2 * (page.style.width - 8)), { bullet: '    ', tint: 'dim' });
  });
  list('Missing', missing, ({ what, why, how }) => item(`${what}. ${why} ${how}`));
  list('Earlier attempts', earlierAttempts.toReversed(), ({ startedAt, outcome, summary }) =>
    item(`${time(startedAt)} ${outcome}: ${summary}`),
  );
  list('Not read', problems, ({ file, message }) => item(`${file}: ${message}`));

  const counts = (['symptom', 'recovered', 'noise'] as const).map((role) => ofRole(role).length);
  const words = [counts[0] === 1 ? 'symptom' : 'symptoms', 'recovered', 'harmless'];
  const rest = counts.flatMap((count, index) => (count > 0 ? `${count} ${words[index]}` : []));
  if (rest.length > 0) page.line('').line(`Other findings: ${rest.join(', ')} (--json has all).`, 'dim');
}

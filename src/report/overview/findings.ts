/** The sections that back the verdict: findings by role, unexplained errors, and what the logs lack. */
import type { Analysis, Finding, Role } from '../../diagnosis';
import { count, extent, moment, otherFindings } from '../wording';
import { html, type Content, type Html } from './html';
import { button, instruction, link, nextSteps, prose, quote, section, withMore } from './parts';

const groups: { role: Role; title: string; note: string; shown: number }[] = [
  { role: 'cause', title: 'Causes', note: 'nothing else explains these', shown: 4 },
  { role: 'symptom', title: 'Symptoms', note: 'these follow from something else', shown: 4 },
  { role: 'recovered', title: 'Recovered', note: 'the install got past these', shown: 3 },
  { role: 'noise', title: 'Harmless', note: 'normal at this stage', shown: 2 },
];

export function findings(analysis: Analysis): Content {
  const { verdict } = analysis;
  const lists = groups.map(({ role, title, note, shown }) => {
    const rows = otherFindings(analysis, role).map(finding);
    const heading = role === 'cause' && verdict ? 'Other possible causes' : title;
    return (
      rows.length > 0 &&
      html`<h3>${heading} <span class="note">${note}</span></h3>
        ${withMore(`more-${role}`, rows, shown)}`
    );
  });
  const runnerUp =
    verdict?.runnerUp &&
    html`<p><strong>Why not “${prose(verdict.runnerUp.title)}”?</strong> ${prose(verdict.runnerUp.reason)}</p>`;
  return (runnerUp || lists.some(Boolean)) && section(verdict ? 'Other findings' : 'Findings', [runnerUp, lists]);
}

function finding(found: Finding): Html {
  const { role, rule, title, reason, explanation, evidence } = found;
  return html`<details class="row ${role}" id="${role}-${rule}">
    <summary>
      <span class="title">${prose(title)}</span> <span class="note">${count(found.count, 'line')}</span>
    </summary>
    <p>${prose(reason)} ${prose(explanation)}</p>
    <p class="note">${extent(found)} · ${rule}</p>
    ${evidence.slice(0, 3).map(quote)} ${(role === 'cause' || role === 'symptom') && nextSteps(found)}
  </details>`;
}

export function unexplained({ unexplained, verdict }: Analysis): Content {
  const rows = unexplained.map(
    (error, index) =>
      html`<details class="row" id="unexplained-${index}" ${index === 0 && !verdict && html`open`}>
        <summary>
          <span class="title shape">${error.shape}</span> <span class="note">${count(error.count, 'line')}</span>
        </summary>
        <p class="note">${extent(error)}</p>
        ${error.evidence.slice(0, 2).map(quote)}
      </details>`,
  );
  const note = 'still repeating when their log ended';
  return rows.length > 0 && section('Errors that no rule explains', withMore('more-unexplained', rows, 5), note);
}

export function missing({ missing, problems }: Analysis): Content {
  const logs = missing.map(
    ({ what, why, how, evidence }) =>
      html`<div class="gap">
        <p><strong>${prose(what)}</strong> ${evidence && link(evidence, 'Show in the log')}</p>
        <p>${prose(why)} ${instruction(how)}</p>
      </div>`,
  );
  const unread = problems.map(
    ({ file, message }) => html`<p class="gap">Could not read <code>${file}</code>: ${message}</p>`,
  );
  const gather = button('primary', { type: 'action', action: 'gather' }, 'Gather bootstrap logs');
  const body = [logs, withMore('more-problems', unread, 3), logs.length > 0 && html`<p>${gather}</p>`];
  return logs.length + unread.length > 0 && section('What these logs lack', body);
}

export function earlierAttempts({ earlierAttempts, yearKnown }: Analysis): Content {
  const rows = earlierAttempts.toReversed().map(({ startedAt, summary, start, version }) => {
    const when = startedAt ? moment(startedAt, yearKnown) : `Line ${start.line}`;
    return html`<p class="attempt">
      ${link(start, when)} ${prose(summary)} <span class="note">${version && `(${version})`}</span>
    </p>`;
  });
  return rows.length > 0 && section('Earlier attempts', withMore('more-attempts', rows, 3), 'not part of this verdict');
}

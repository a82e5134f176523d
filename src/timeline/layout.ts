/** Entries as lines of text: `10:15:02 master-0 kubelet ERROR ×12 │ message`. */
import { eachInTurns, isTurnOver, nextTurn } from '../bundle';
import { printable, type Level, type LogLine } from '../logs';
import { counted } from '../words';
import { hostOf, unitOf, type Entry } from './entries';
import type { TimelineLine } from './timeline-data';

/** An editor colours no line above 20,000 characters. */
export const maxShownLength = 10_000;
/** A pod and its container both have long names, which would push the message off the screen. */
const maxNameLength = { usual: 40, ofPod: 24 };

const levelWords: Record<Level, string> = {
  trace: 'TRACE',
  debug: 'DEBUG',
  info: 'INFO',
  warning: 'WARN',
  error: 'ERROR',
  fatal: 'FATAL',
};

/** Names come from file names and log lines, and must not pass for more columns or lines. */
function nameColumn(name: string, { log }: Entry): string {
  const word = printable(name).replace(/[\s│▶]/g, '_') || '-';
  const most = log.file.pod === undefined && log.host !== 'event' ? maxNameLength.usual : maxNameLength.ofPod;
  // Names that begin alike differ at their ends.
  const end = Math.floor(most / 3);
  return word.length > most ? `${word.slice(0, most - end - 1)}…${word.slice(-end)}` : word;
}

/** Where the part of a line starts that the columns do not tell already. */
function messageStart(text: string, { message, formats }: LogLine): number {
  if (text.endsWith(message)) return text.length - message.length;
  const key = formats.includes('json')
    ? /"(?:msg|message)":/
    : formats[0] === 'journal-json'
      ? /"MESSAGE" ?:/
      : /\bmsg=/;
  const match = key.exec(text);
  if (match) return match.index + match[0].length;
  // The message was cleaned of something, so only its start may be found as it is.
  const start = text.indexOf(message.slice(0, 16));
  return start === -1 && formats[0] === 'journal' ? text.indexOf(': ') + 2 : Math.max(0, start);
}

function quoteLine(prefix: string, file: string, line: number, text: string, start: number): TimelineLine {
  const end = Math.min(text.length, start + maxShownLength);
  return {
    text: prefix + printable(text.slice(start, end)) + (end < text.length ? ' …' : ''),
    source: { file, line, range: { start, end } },
    offset: prefix.length,
  };
}

export function note(text: string, source?: TimelineLine['source']): TimelineLine {
  return { text: `# ${printable(text).replace(/\s/g, ' ').slice(0, maxShownLength)}`, ...(source && { source }) };
}

/** `2026-03-03`, or `03-03` when the year is a stand-in. */
export function dateOf(time: number, yearKnown: boolean): string {
  return new Date(time).toISOString().slice(yearKnown ? 0 : 5, 10);
}

export function clockOf(time: number): string {
  const second = Math.floor(time / 1000) % 86_400;
  const parts = [Math.floor(second / 3600), Math.floor(second / 60) % 60, second % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** The entries' lines, and the index among them of the first line of `focus`. */
export async function layOut(
  entries: Entry[],
  focus: Entry | undefined,
  yearKnown: boolean,
  signal?: AbortSignal,
): Promise<{ lines: TimelineLine[]; focus: number }> {
  const rows: { entry: Entry; columns: string[] }[] = [];
  const addRow = (entry: Entry): void => {
    const columns = [
      nameColumn(hostOf(entry), entry),
      nameColumn(unitOf(entry), entry),
      entry.parts.level ? levelWords[entry.parts.level] : '',
      entry.count > 1 ? `×${entry.count}` : '',
    ];
    rows.push({ entry, columns });
  };
  await eachInTurns(entries, addRow, signal);
  const widths = [0, 1, 2, 3].map((at) => rows.reduce((most, row) => Math.max(most, row.columns[at]?.length ?? 0), 0));
  const lines: TimelineLine[] = [];
  let focusLine = 0;
  let day: number | undefined;

  for (const { entry, columns } of rows) {
    if (isTurnOver()) await nextTurn(signal);
    const today = Math.floor(entry.time / 86_400_000);
    if (day !== undefined && today !== day) lines.push(note(dateOf(entry.time, yearKnown)));
    day = today;
    if (entry === focus) focusLine = lines.length;

    const { path } = entry.log.file;
    const padded = columns.map((column, at) => column.padEnd(widths[at] ?? 0)).filter(Boolean);
    const head = [clockOf(entry.time), ...padded].join(' ');
    const bar = entry === focus ? '▶' : '│';
    const text = entry.parts.formats.includes('json') ? entry.text.replace(/\}$/, '') : entry.text;
    const first = quoteLine(`${head} ${bar} `, path, entry.line, text, messageStart(entry.text, entry.parts));
    if (entry.count > 1) first.repeats = { count: entry.count, until: new Date(entry.until).toISOString() };
    lines.push(first);

    const indent = `${' '.repeat(head.length)} │ `;
    for (const { line, text } of entry.more) lines.push(quoteLine(indent, path, line, text, 0));
    const lastShown = entry.more.at(-1)?.line ?? entry.line;
    if (entry.lastLine > lastShown) {
      const text = `${indent}… and ${counted(entry.lastLine - lastShown, 'more line')}`;
      lines.push({ text, source: { file: path, line: lastShown + 1 } });
    }
  }
  return { lines, focus: focusLine };
}

/** Puts untrusted text into Markdown so that it stays text. */
import { printable } from '../logs';
import { splitCode } from './wording';

/** Advice: its backtick spans are code, and nothing else is markup, a link or a mention. */
export function prose(text: string): string {
  // Neighbouring spans would read as one longer delimiter.
  const parts = splitCode(oneLine(text).replaceAll('``', '` `'));
  return parts
    .map((part, position) => (position % 2 ? code(part) : escaped(part, position > 0, position < parts.length - 1)))
    .join('')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** Ticket systems turn addresses and `@names` into links even when escaped, so those become code. */
function escaped(text: string, afterCode: boolean, beforeCode: boolean): string {
  const words = text.split(' ');
  return words
    .map((word, position) => {
      if (!/\/\/|www\.|@|#\d/i.test(word)) return word.replace(/[\\`*[\]<>&|~#$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
      const before = afterCode && position === 0 ? ' ' : '';
      const after = beforeCode && position === words.length - 1 ? ' ' : '';
      const stop = /[.,;:]?$/.exec(word)?.[0] ?? '';
      return before + code(word.slice(0, word.length - stop.length)) + stop + after;
    })
    .join(' ');
}

export function code(text: string): string {
  const line = oneLine(text) || ' ';
  const delimiter = '`'.repeat(longestBackticks(line) + 1);
  const padding = line.startsWith('`') || line.endsWith('`') ? ' ' : '';
  return delimiter + padding + line + padding + delimiter;
}

export function fenced(text: string): string {
  const lines = printable(text);
  const fence = '`'.repeat(Math.max(3, longestBackticks(lines) + 1));
  return `${fence}text\n${lines}\n${fence}`;
}

function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

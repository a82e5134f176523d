/** Shortens log lines for a reader: at a word, and never at the end, which is the point of an error. */
import type { Evidence } from '../diagnosis';
import { parseLine } from '../logs';

/** The start of `text`, in whole words unless the first word alone is too long. */
export function firstWords(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length);
  return text.slice(0, space > 0 ? space : length);
}

/** The end of `text`, in whole words unless the last word alone is too long. */
export function lastWords(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.trimEnd().indexOf(' ', text.length - length - 1);
  return space < 0 ? text.slice(-length) : text.slice(space + 1);
}

/** Leaves out the middle. `head` is how much of `length` may go to the start. */
export function shortened(text: string, length: number, head = Math.floor(length / 3)): string {
  if (text.length <= length) return text;
  const start = firstWords(text, head);
  return `${start} … ${lastWords(text, length - start.length - 3)}`;
}

/** Digests and container ids fill lines and tell a reader nothing. Commands keep them whole. */
export function briefIds(text: string): string {
  return text.replace(/\b([\da-f]{12})[\da-f]{52}\b(?:\.(?= |$))?/g, '$1…');
}

/**
 * A line's message in about `length` characters, with what its rule matched and with its end. `lead` is the most that
 * may stand before the match, for a place that shows only the first few words.
 */
export function excerpt({ text, range, textStart = 0, unfolded }: Evidence, length: number, lead = Infinity): string {
  const tidy = (part: string): string => briefIds(part).replace(/\s+/g, ' ').trim();
  const message = tidy(unfolded ?? parseLine(text).message);
  const marked = range ? tidy(text.slice(range.start - textStart, range.end - textStart)) : '';
  const at = marked ? message.lastIndexOf(marked) : -1;
  const head = Math.floor(length / 3);
  const survives = message.length <= length || at + marked.length <= head || message.length - at <= length - head - 3;
  if (at <= 0 || (survives && at <= lead)) return shortened(message, length);
  if (lead === Infinity) {
    // What was tried stands before the match.
    const end = `${message} `.indexOf(' ', at + marked.length);
    const start = lastWords(message.slice(0, end), Math.max(Math.floor(length / 2), Math.min(end - at, length - head)));
    const rest = message.slice(end).trim();
    const tail = lastWords(rest, length - start.length - 5);
    return [start.length < end && '…', start, tail.length < rest.length && '…', tail].filter(Boolean).join(' ');
  }
  const wordStart = message.lastIndexOf(' ', at) + 1;
  const start = at - wordStart > lead ? at : wordStart;
  return `${start > 0 ? '… ' : ''}${shortened(message.slice(start), length - 2, Math.floor(length / 2))}`;
}

import { printable } from './printable';

const goEscape = /(?:\\x[\da-f]{2})+|\\u[\da-f]{4}|\\["\\nrtabfv]/gi;
const escaped: Record<string, string> = { '"': '"', '\\': '\\', n: '\n', t: '\t' };

function decodeEscape(escape: string): string {
  const letter = escape.charAt(1);
  if (letter === 'x') return Buffer.from(escape.replaceAll('\\x', ''), 'hex').toString();
  if (letter === 'u') return String.fromCharCode(parseInt(escape.slice(2), 16));
  return escaped[letter] ?? ('rabfv'.includes(letter) ? '' : escape);
}

/** Reads the Go string that opens at `start`. One that was cut short runs to the end of the text. */
export function readQuoted(text: string, start: number): { value: string; end: number } {
  let close = text.indexOf('"', start + 1);
  while (close !== -1 && isEscaped(text, close)) close = text.indexOf('"', close + 1);
  if (close === -1) close = text.length;
  const value = text.slice(start + 1, close);
  return { value: value.includes('\\') ? printable(value.replace(goEscape, decodeEscape)) : value, end: close + 1 };
}

function isEscaped(text: string, index: number): boolean {
  let backslashes = 0;
  while (text[index - 1 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

const key = / *(?:([A-Za-z_][\w./-]{0,63})|"([^"\\]{1,64})")=/y;
const maxPairs = 64;

/** Reads `key=value` and `key="value"` pairs from `start`, up to the first text that is neither. */
export function readPairs(text: string, start: number): { pairs: Record<string, string>; end: number } {
  const pairs: Record<string, string> = {};
  let end = start;
  for (let count = 0; count < maxPairs; count++) {
    key.lastIndex = end;
    const match = key.exec(text);
    if (!match) break;
    const name = match[1] ?? match[2] ?? '';
    if (text[key.lastIndex] === '"') {
      ({ value: pairs[name], end } = readQuoted(text, key.lastIndex));
    } else {
      const space = text.indexOf(' ', key.lastIndex);
      end = space === -1 ? text.length : space;
      pairs[name] = text.slice(key.lastIndex, end);
    }
  }
  return { pairs, end };
}

/** The fields of a line, or undefined when there are none. */
export function someFields(fields: Record<string, string>): Record<string, string> | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** A message and the error that was logged beside it, read as one chain. */
export function withError(message: string, error: string | undefined): string {
  if (!error || error === '<nil>' || error === 'null') return message;
  return message ? `${message}: ${error}` : error;
}

import type { Decoder } from '../line';
import { clockPattern, parseTimestamp } from '../time';

const header = new RegExp(String.raw`^\d{4}/\d\d/\d\d ${clockPattern} (?:([\w./-]{1,200}\.go:\d{1,6}): )?`);

/** Go's standard logger. */
export const decodeGo: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const time = parseTimestamp(match[0].slice(0, match[0].indexOf(' ', 11)), hint);
  return { format: 'go', time, caller: match[1], message: text.slice(match[0].length) };
};

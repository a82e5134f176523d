import { levelOf } from '../level';
import type { Decoder } from '../line';
import { clockPattern, parseTimestamp } from '../time';

const stamp = String.raw`\d{4}-\d\d-\d\d ${clockPattern}`;
const level = '(DEBUG|INFO|WARNING|ERROR|CRITICAL)';
const logger = String.raw`([\w.]{1,128})`;

const oslo = new RegExp(String.raw`^${stamp} (\d{1,10}) ${level} ${logger}(?: \[[^\]]{0,300}\])?(?: |$)`);
const dashed = new RegExp(String.raw`^${stamp} - (?:[\w.-]{1,128} - ){0,2}${level} {1,5}- `);
const basic = new RegExp(`^${level}:${logger}:`);

/** Ironic's oslo.log, and the two usual forms of Python's logging. */
export const decodePython: Decoder = (text, hint) => {
  const withPid = oslo.exec(text);
  const match = withPid ?? dashed.exec(text) ?? basic.exec(text);
  if (!match) return undefined;
  const [word, caller] = match.slice(withPid ? 2 : 1);
  return {
    format: 'python',
    time: parseTimestamp(text, hint),
    level: levelOf(word),
    pid: withPid ? Number(withPid[1]) : undefined,
    caller,
    message: text.slice(match[0].length),
  };
};

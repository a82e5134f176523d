import { levelOf } from '../level';
import type { Decoder } from '../line';
import { readPairs, readQuoted, someFields } from '../pairs';
import { clockPattern, nearestTime } from '../time';

const header = new RegExp(
  String.raw`^([IWEF])([01]\d)([0-3]\d) (${clockPattern}) {1,8}(\d{1,10}) ([^\s\]]{1,200})\](?: |$)`,
);

/** klog and glog. A structured message stays as written, and its pairs are the fields too. */
export const decodeKlog: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const [prefix, severity, month, date, clock = '', pid, caller] = match;
  const message = text.slice(prefix.length);
  return {
    format: 'klog',
    time: nearestTime([Number(month) - 1], Number(date), clock, hint),
    level: levelOf(severity),
    pid: Number(pid),
    caller,
    message,
    fields: message.startsWith('"') ? someFields(readPairs(message, readQuoted(message, 0).end).pairs) : undefined,
  };
};

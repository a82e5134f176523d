import { levelOf } from '../level';
import type { Decoder } from '../line';
import { parseTimestamp, timestampPattern } from '../time';

const header = new RegExp(String.raw`^${timestampPattern} ([CEWNIDT]) \| (?:([\w./-]{1,64}): )?`);

/** etcd before it moved to zap. */
export const decodeCapnslog: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const [prefix, severity, caller] = match;
  const message = text.slice(prefix.length);
  return { format: 'capnslog', time: parseTimestamp(text, hint), level: levelOf(severity), caller, message };
};

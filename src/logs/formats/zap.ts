import { levelOf } from '../level';
import type { Decoder } from '../line';
import { epochTime, parseTimestamp, timestampPattern } from '../time';

const header = new RegExp(String.raw`^(${timestampPattern}|\d\.\d{1,20}e\+09)\t([A-Za-z]{4,6})\t`);

/** zap's console form. The logger's name and the fields stay in the message. */
export const decodeZap: Decoder = (text, hint) => {
  const [prefix, stamp = '', word] = header.exec(text) ?? [];
  const level = levelOf(word);
  if (prefix === undefined || !level) return undefined;
  const time = parseTimestamp(stamp, hint) ?? epochTime(Number(stamp));
  return { format: 'zap', time, level, message: text.slice(prefix.length) };
};

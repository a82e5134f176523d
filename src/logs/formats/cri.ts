import type { Decoder } from '../line';
import { parseTimestamp, timestampPattern } from '../time';

const header = new RegExp(`^${timestampPattern} (stdout|stderr) ([FP])(?: |$)`);

/** The files under /var/log/pods. The field `partial` marks a fragment that the next line continues. */
export const decodeCri: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const [prefix, stream = '', tag] = match;
  return {
    format: 'cri',
    time: parseTimestamp(text, hint),
    message: text.slice(prefix.length),
    fields: { stream, ...(tag === 'P' && { partial: 'true' }) },
  };
};

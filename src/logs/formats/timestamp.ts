import type { Decoder } from '../line';
import { parseTimestamp, timestampPattern } from '../time';

const header = new RegExp(
  String.raw`^(?:\[(${timestampPattern})\]:? ?|(${timestampPattern})(?::? (?:\| |m=\+[\d.]{1,20} )?|\t|$|(?=\|)))`,
);

/** A time that a program (podman adds Go's monotonic clock), a CI job or `oc logs --timestamps` put in front of a line. */
export const decodeTimestamp: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const time = parseTimestamp(match[1] ?? match[2] ?? '', hint);
  return { format: 'timestamp', time, message: text.slice(match[0].length) };
};

import { levelOf } from '../level';
import type { Decoder, TimeHint } from '../line';
import { readPairs, readQuoted, someFields, withError } from '../pairs';
import { parseTimestamp } from '../time';

const header = /^(?:time=(?:"([^"]{1,48})"|(\S{1,48})) +)?level=([A-Za-z]{3,8})(?: +|$)/;

function timeOf(stamp: string, hint: TimeHint): number | undefined {
  // The assisted agent writes the day first.
  return parseTimestamp(stamp.replace(/^(\d\d)-(\d\d)-(\d{4}) /, '$3-$2-$1 '), hint);
}

/** `time="…" level=… msg="…"`, and the same without a time, which is how the installer writes to a pipe. */
export const decodeLogrus: Decoder = (text, hint) => {
  const match = header.exec(text);
  const level = levelOf(match?.[3]);
  if (!match || !level) return undefined;
  const stamp = match[1] ?? match[2];
  const format = stamp === undefined ? 'console' : 'logrus';
  const time = stamp === undefined ? undefined : timeOf(stamp, hint);
  const start = match[0].length;

  if (text.startsWith('msg=', start)) {
    // From 4.7 the piped message is not quoted: it runs to the end of the line, and may itself open with a quote.
    const quoted = text[start + 4] === '"' ? readQuoted(text, start + 4) : undefined;
    if (quoted && quoted.end >= text.length) return { format, time, level, message: quoted.value };
    const { end } = readPairs(text, start);
    if (end < text.length ? !quoted || !stamp : !quoted && !stamp) {
      return { format, time, level, message: text.slice(start + 4) };
    }
  }
  const { pairs, end } = readPairs(text, start);
  const { msg = '', file, ...fields } = pairs;
  const message = withError(msg, fields.error ?? fields.err) + text.slice(end);
  return { format, time, level, caller: file, message, fields: someFields(fields) };
};

import type { Decoder } from '../line';

const header =
  /^(?:<\d>)?\[ {0,8}(\d{1,9}\.\d{6})\](?:\[ *[TC]\d{1,7}\])? ?(?:(?:([\w.-]{1,253}) )?([\w.@()-]{1,64})\[(\d{1,10})\]: ?)?/;

/** A serial console, `dmesg` and `journalctl -o short-monotonic`. */
export const decodeKernel: Decoder = (text) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const [prefix, uptime, host, source, pid] = match;
  return {
    format: 'kernel',
    uptime: Number(uptime),
    host,
    source,
    pid: pid === undefined ? undefined : Number(pid),
    message: text.slice(prefix.length),
  };
};

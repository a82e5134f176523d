import { levelOf } from '../level';
import type { Decoder } from '../line';
import { parseTimestamp } from '../time';

const header =
  /^(?:(TRACE|DEBUG|INFO|WARNING|ERROR|FATAL|PANIC)(?! *:| \d{4} \()|(TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI)\[(\d[\w:.+-]{3,34})\])(?: |$)/;

/** logrus on a terminal: the installer's `INFO text`, and other programs' `WARN[0003] text`. */
export const decodeConsole: Decoder = (text, hint) => {
  const match = header.exec(text);
  if (!match) return undefined;
  const [prefix, word, shortWord, stamp] = match;
  return {
    format: 'console',
    time: stamp === undefined ? undefined : parseTimestamp(stamp, hint),
    level: levelOf(word ?? shortWord),
    message: text.slice(prefix.length),
  };
};

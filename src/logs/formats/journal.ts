import type { Decoder } from '../line';
import { monthsNamed } from '../months';
import { clockPattern, nearestTime, parseTimestamp } from '../time';

/** Host, program and pid. A program's name may hold spaces only when a pid shows where it ends. */
const origin = String.raw` ([\w(][\w.:()-]{0,252})(?<!:) (?:([^\s[\]:][^[\]:=]{0,127}|[^\s[\]]{1,255})\[(\d{1,10})\]|([^\s[\]="]{1,255})):(?: |$)`;

const short = new RegExp(String.raw`^([^\s\d!-@[]\S{1,11}|\d\d?[月월]) {1,2}(\d\d?) (${clockPattern})${origin}`);
const shortIso = new RegExp(String.raw`^(\d{4}-\d\d-\d\dT${clockPattern}[+-]\d\d:?\d\d)${origin}`);
const withUnit = new RegExp(
  String.raw`^[^\s\d!-@[]{1,10}\.? (\d{4}-\d\d-\d\d ${clockPattern} (?:[A-Z]{1,5}|[+-]\d{2,4}))${origin}`,
);

/** What follows a time on lines that only look like `short-iso`: a CRI stream, or the installer under a CI job. */
const notAHost = /^(?:stdout|stderr|TRACE|DEBUG|INFO|WARNING|ERROR|FATAL)$/;

/** `journalctl -o short`, `short-precise`, `short-iso`, `short-iso-precise`, `short-full` and `with-unit`. */
export const decodeJournal: Decoder = (text, hint) => {
  const yearless = short.exec(text);
  const match = yearless ?? withUnit.exec(text) ?? shortIso.exec(text);
  if (!match) return undefined;
  const [host = '', program, pid, programWithoutPid] = match.slice(-4);
  if (notAHost.test(host)) return undefined;
  const [prefix, first = '', date, clock = ''] = match;
  return {
    format: 'journal',
    time: yearless ? nearestTime(monthsNamed(first), Number(date), clock, hint) : parseTimestamp(first, hint),
    host,
    source: program ?? programWithoutPid,
    pid: pid === undefined ? undefined : Number(pid),
    message: text.slice(prefix.length),
  };
};

/**
 * Tells from its start that a line is no error, at a small part of the cost of decoding it. It knows only the forms
 * that make up the bulk of a bundle, and any other line is left to `parseLine`.
 */
import { isErrorLine, mayHoldColour } from '../logs';

// A counted repetition is half as fast. Each of these stops at a character that it cannot take, so all are linear.
const clock = String.raw`\d\d:\d\d:\d\d(?:\.\d+)?`;
const date = String.raw`\d{4}-\d\d-\d\d`;
const journal = String.raw`[A-Z][a-z]{2} (?:[ \d]\d ${clock}|${date} ${clock} [A-Z]+) [a-z\d][\w.-]* [\w.@-]+(?:\[\d+\])?: `;
const runtime = String.raw`${date}T${clock}(?:Z|\+00:00) (?:std(?:out|err) [FP] )?`;

/** No format starts so, and the message therefore has no level of its own. */
const sentence = String.raw`(?!conmon )(?:[A-Za-z][a-z]+:? |"|\t[A-Z][a-z])`;

const calmLevels = [
  String.raw`[IW][01]\d[0-3]\d ${clock} +\d+ [\w./:-]+\] `,
  // The installer passes on its providers' errors at its own level.
  String.raw`time="[\w:.+ -]+" level=(?:debug|info|warning) msg="(?=${sentence})`,
  String.raw`\{"level":"(?:debug|info|warn)","ts":"[\w:.+-]+",(?:"\w+":"[\w./:-]*",){0,2}"msg":"`,
];

const calmLevel = calmLevels.join('|');

/** Only on a line without a level does it end in a colon and a space. */
const calmStart = new RegExp(`${journal}(?:${calmLevel}|(?=${sentence}))|(?:${runtime})?(?:${calmLevel})`, 'y');

/** `bytes` is read as Latin-1, and the line is from `start` to `end`. When false, the line may still be no error. */
export function isCalm(bytes: string, start: number, end: number): boolean {
  calmStart.lastIndex = start;
  if (!calmStart.test(bytes)) return false;
  if (bytes[calmStart.lastIndex - 2] !== ':' || bytes[calmStart.lastIndex - 1] !== ' ') return true;
  const message = bytes.slice(calmStart.lastIndex, end);
  return !isErrorLine({ formats: [], message }) && !/[^\t -~]/.test(message) && !mayHoldColour(message);
}

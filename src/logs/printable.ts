/* eslint-disable no-control-regex */

// Every repetition is bounded, so that a line of unfinished sequences takes linear time.
const escapeSequence =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-B]/;

/** ESC as pagers, syslog, JSON and browsers spell it. */
const spelledSequence = /(?:\^\[|#033|\\(?:033|x1[bB]|u001[bB]|e)|ESC|[␛←\ufffd])\[[\d;]{0,24}[mK]/;

/** Colour codes whose ESC was lost. Durations such as `[30m]` and `[1m30s]` are not among them. */
const bareColour = /\[(?:\d{1,2}(?:;\d{1,3}){1,6}m|00?m(?!\d{1,2}s)|(?:0?1|[39][0-79])m(?![\]\d]))/;

/** All but tab and newline, with the byte order mark and the characters that reorder text on a screen. */
const control = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff]/;

const unprintable = new RegExp(
  [escapeSequence, spelledSequence, bareColour, control].map((pattern) => pattern.source).join('|'),
  'g',
);

/** Most lines have none of these, and one class of characters is quicker to look for than the full pattern. */
const suspect = /[^\t\n -~]/;
const suspectColour = /\[[\d;]{0,32}[mK]/;

/** Removes colour codes and control characters other than tab and newline. The result is safe for a terminal. */
export function printable(text: string): string {
  return suspect.test(text) || suspectColour.test(text) ? text.replace(unprintable, '') : text;
}

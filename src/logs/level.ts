import type { Level, LogLine } from './line';

/** From the least severe to the most. */
export const levels: readonly Level[] = ['trace', 'debug', 'info', 'warning', 'error', 'fatal'];

const words: Record<Level, string[]> = {
  trace: ['trace', 'trac', 't'],
  debug: ['debug', 'debu', 'dbg', 'd'],
  info: ['info', 'notice', 'i', 'n'],
  warning: ['warning', 'warn', 'w'],
  error: ['error', 'erro', 'err', 'alert', 'e'],
  fatal: ['fatal', 'fata', 'panic', 'pani', 'dpanic', 'critical', 'crit', 'emerg', 'f', 'c'],
};

const levelByWord = new Map(levels.flatMap((level) => words[level].map((word) => [word, level] as const)));

/** The level that a program means by a word or a letter, in any case. */
export function levelOf(word: string | undefined): Level | undefined {
  return word === undefined ? undefined : levelByWord.get(word.toLowerCase());
}

export function isAtLeast(level: Level, floor: Level): boolean {
  return levels.indexOf(level) >= levels.indexOf(floor);
}

/** Whole words only: `failed-units.txt`, `--fail-swap-on`, `errors.go` and `error=nil` report nothing. */
const errorWording = new RegExp(
  String.raw`\b(` +
    [
      'error|failed|failure|fatal|panic|unable to|cannot|could not|couldn.t|timed out|segfault|traceback',
      'connection refused|permission denied|no such (?:host|file)|no route to host|no space left|out of memory',
      'command not found|can.t|does not exist|segmentation fault|core dumped|not permitted|is invalid|invalid [a-z]+',
      'deadline exceeded|i/o timeout|unauthorized|x509',
    ].join('|') +
    // What may not stand before the words is looked at after them, which makes the search twice as fast.
    String.raw`)(?<!(?:[./=-]|\b(?:no|0|without|ignoring) )\1)(?![\w/=-]|\.\w|"?: ?(?:null|<nil>|nil|none|""|0\b))`,
  'i',
);

/** A program says that it failed near the start of its message; further on are labels and dumps of data. */
const wordingReach = 400;

/** Whether the level is error or fatal or, on a line with no level, the wording reports an error. */
export function isErrorLine(line: LogLine): boolean {
  if (line.level !== undefined) return line.level === 'error' || line.level === 'fatal';
  return errorWording.test(line.message.slice(0, wordingReach));
}

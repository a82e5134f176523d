/**
 * The value of some lines of YAML, and the line of each part of it. A must-gather has thousands of objects, which js-yaml
 * reads several times as fast as the library that checks the files that people write.
 */
import { constructFromEvents, EVENT_ID, getScalarValue, parseEvents, YAMLException, type Event } from 'js-yaml';
import type { Parsed } from '../object';
import { indentOf, lineFinder } from './documents';

/** What comes after more flaws than this is left out. */
const mostFlaws = 20;

interface Place {
  offset: number;
  inner?: Map<string | number, Place>;
}

/** Reads one value's events, from `first` on. */
function placeOf(first: Event, rest: Iterator<Event, undefined>, text: string): Place {
  if (first.type === EVENT_ID.SCALAR) return { offset: first.valueStart - Number(first.indent >= 0) };
  if (first.type !== EVENT_ID.MAPPING && first.type !== EVENT_ID.SEQUENCE) return { offset: -1 };
  const inner: Place['inner'] = new Map();
  for (let event; (event = rest.next().value!).type !== EVENT_ID.POP;) {
    const place = placeOf(event, rest, text);
    if (first.type === EVENT_ID.SEQUENCE) inner.set(inner.size, place);
    else {
      const value = placeOf(rest.next().value!, rest, text);
      if (event.type === EVENT_ID.SCALAR) inner.set(getScalarValue(text, event), value.offset < 0 ? place : value);
    }
  }
  return { offset: first.start, inner };
}

function parse(text: string): Parsed {
  const events = parseEvents(text, {});
  // The API prints no aliases, and some expand without end.
  const [value] = constructFromEvents(events, { source: text, json: true, maxAliases: 0 });
  const lineAt = lineFinder(text);
  let top: Place | undefined;
  return {
    value,
    lineOf(path) {
      let place = (top ??= events[1] ? placeOf(events[1], events.slice(2).values(), text) : { offset: 0 });
      for (let depth = 0, inner; (inner = place.inner?.get(path[depth]!)); depth++) place = inner;
      return lineAt(place.offset);
    },
  };
}

interface Flawed {
  lines: string[];
  /** The last line with text that the parser came to. */
  flaw: number;
  reason: string;
}

const lastWithText = (lines: string[], most: number): number =>
  lines.findLastIndex((line, index) => index <= most && indentOf(line) >= 0);

function tryParse(lines: string[]): Parsed | Flawed {
  try {
    return parse(lines.join('\n'));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { lines, flaw: lastWithText(lines, error.mark?.line ?? Infinity), reason: error.reason };
  }
}

/**
 * A quote that the end of a paste left open is closed. Any other flaw costs a line. A stray word shows as a flaw only
 * on the line after it, so of the two that one goes whose loss takes the parser further.
 */
function mended({ lines, flaw, reason }: Flawed): Parsed | Flawed {
  const quote = /end of the \w+ within a (single|double) quoted/.exec(reason)?.[1];
  if (quote) return tryParse(lines.with(flaw, lines[flaw]! + (quote === 'single' ? "'" : '"')));
  const own = tryParse(lines.with(flaw, ''));
  if ('value' in own) return own;
  const before = tryParse(lines.with(Math.max(0, lastWithText(lines, flaw - 1)), ''));
  return 'value' in before || before.flaw > own.flaw ? before : own;
}

function tidied(line: string, index: number, { length }: string[]): string {
  // Go puts the closing quote of a text that ends in a line feed at the margin, where YAML does not allow it.
  if (/^\s*['"]$/.test(line)) return ' '.repeat(80) + line;
  if (/^\s*[[(<]?(?:\.\.\.+|…|snip)[\])>]?\s*$/.test(line)) return '';
  return index === length - 1 ? line.replace(/(?<!\\)\\$/, '') : line;
}

/** `lineOf` gives the nearest value that exists. People cut, shorten and mask what they paste, and the rest is kept. */
export function parseLines(lines: string[]): Parsed | undefined {
  let result = tryParse(lines.map(tidied));
  for (let flaws = 0; !('value' in result); flaws++) {
    if (flaws > 2 * mostFlaws || result.flaw <= 0) return undefined;
    result = flaws < mostFlaws ? mended(result) : tryParse(result.lines.slice(0, result.flaw));
  }
  return result;
}

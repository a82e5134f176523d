/** The scan of a small file that may have been pasted, in which a message can be wrapped over several lines. */
import { readBytes } from '../../bundle';
import { parseLine } from '../../logs';
import { strength, type LineMatch, type Matcher } from '../matcher';
import { plainText } from '../plain-text';
import type { Hit, ScanRequest, Section } from './results';
import { secondOfDay } from './streak';
import { breaksIn, narrowest, type Breaks, type Glue } from './wrap-width';
import { noCounts, Tallier, type Seen } from './tallier';

type Line = Seen & { text: string };

/** A line as its program wrote it, and the lines of the file that it was broken into. */
interface Message {
  text: string;
  pieces: Line[];
  glue: Glue;
}

export const maxPastedBytes = 256 * 1024;

const maxLinesInMessage = 40;

export function scanWrapped(matcher: Matcher, request: ScanRequest): Section[] {
  const bytes = readBytes(request.onDisk, 0, request.size);
  const lines: Line[] = [];
  for (let offset = 0; offset < bytes.length;) {
    const end = bytes.indexOf(10, offset) + 1 || bytes.length;
    const length = end - offset - Number(bytes[end - 1] === 10);
    lines.push({
      line: lines.length + 1,
      offset,
      length,
      second: secondOfDay(bytes, offset, end),
      text: bytes.toString('utf8', offset, offset + length).replace(/\r$/, ''),
    });
    offset = end;
  }
  const tallier = new Tallier(matcher.model, request, noCounts(0), ({ line }) => lines[line - 1]!.text);
  const match = (text: string): LineMatch => matcher.match(text, request.labels);
  const breaks = breaksIn(lines.map(({ text }) => text));
  const messages = joinBroken(lines, breaks).map((each) =>
    breaks?.mayLackSpaces ? withBetterGlue(each, match) : each,
  );
  for (const group of withContinuations(messages)) {
    const matches = group.map(({ text }) => match(text));
    const joined = group.length > 1 ? preferJoined(group, matches, match) : [];
    for (const [index, message] of group.entries()) {
      const unwrapped = joined[index] ?? (message.pieces.length > 1 ? message.text : undefined);
      const entry = tallier.withinLimit(tallier.entryFor(unwrapped ?? message.text, matches[index]!));
      const [first] = message.pieces as [Line];
      const { best, markers } = matches[index]!;
      // A step begins with the first line of its message, and a finding is marked where its words are.
      const piece =
        best && !markers.some(({ marker }) => marker.opens)
          ? holderOf(message.pieces, message.glue, best.fragment)
          : first;
      if (entry.length > 0)
        tallier.add(entry, { ...piece, second: first.second, unwrapped }, matcher.sieve.printOf(message.text));
    }
  }
  return tallier.sections(lines.length, bytes.length).map((section) => {
    const own = messages.filter(
      ({ pieces: [first] }) => first!.line >= section.firstLine && first!.line <= section.lastLine,
    );
    const rejoined = own.reduce((sum, { pieces }) => sum + pieces.length - 1, 0);
    return rejoined === 0
      ? section
      : { ...section, rejoined, ending: own.filter(({ text }) => text.trim()).map(hitOf) };
  });
}

function hitOf({ text, pieces: [first, second] }: Message): Hit {
  return { line: first!.line, text: first!.text, ...(second && { unwrapped: text }) };
}

function joinBroken(lines: Line[], breaks: Breaks | undefined): Message[] {
  const glue = breaks?.glue ?? '';
  const messages: Message[] = [];
  for (const [index, line] of lines.entries()) {
    const message = breaks?.continuing.has(index) ? messages.at(-1) : undefined;
    if (message) Object.assign(message, { text: message.text + glue + line.text }).pieces.push(line);
    else messages.push({ text: line.text, pieces: [line], glue });
  }
  return messages;
}

function withBetterGlue(message: Message, match: (text: string) => LineMatch): Message {
  if (message.pieces.length === 1) return message;
  const text = message.pieces.map((piece) => piece.text).join(' ');
  // The right reading has all the words, so its rule is the one that wins when both readings are there.
  const [tight, spaced, both] = [message.text, text, `${text}\\n${message.text}`].map((each) => match(each).best?.rule);
  return spaced === both && spaced !== tight ? { ...message, text, glue: ' ' } : message;
}

/** The piece that has the middle of the fragment. */
function holderOf<T extends { text: string }>(pieces: T[], glue: Glue, fragment: string): T {
  if (pieces.length === 1) return pieces[0]!;
  const texts = pieces.map(({ text }) => plainText(text));
  let position = texts.join(glue).toLowerCase().lastIndexOf(fragment) + fragment.length / 2;
  return pieces.find((_, index) => (position -= texts[index]!.length + glue.length) < 0) ?? pieces[0]!;
}

/** Where no one width shows, a line with no prefix of its own, after a long one, may still be its continuation. */
function withContinuations(messages: Message[]): Message[][] {
  const groups: Message[][] = [];
  for (const message of messages) {
    const group = groups.at(-1);
    const continues =
      group &&
      group.length < maxLinesInMessage &&
      group.at(-1)!.text.length >= narrowest &&
      message.text.trim() !== '' &&
      parseLine(message.text).formats.length === 0;
    if (continues) group.push(message);
    else groups.push([message]);
  }
  return groups;
}

/**
 * Replaces the lines' matches by that of the joined message, where that says more than any of them. Returns that
 * message for each line whose names are to be read from it.
 */
function preferJoined(
  group: Message[],
  matches: LineMatch[],
  match: (text: string) => LineMatch,
): (string | undefined)[] {
  const joined: (string | undefined)[] = [];
  // A terminal breaks inside words, and a mail program at a space that it drops.
  for (const glue of ['', ' '] as const) {
    const pieces = group.map(({ text }) => ({ text: glue ? text.trim() : text }));
    const unwrapped = pieces.map(({ text }) => text).join(glue);
    const { best, markers } = match(unwrapped);
    const known = new Set(matches.flatMap((each) => each.markers.map(({ marker }) => marker)));
    matches[0]!.markers.push(...markers.filter(({ marker }) => !known.has(marker)));
    joined[0] ??= unwrapped;
    if (!best) continue;

    // A line that a rule explains by itself is not harmless because of its neighbour.
    const says = ({ rule, activity }: NonNullable<LineMatch['best']>): number => strength(rule) + (activity ? 0.5 : 0);
    const rivals = matches.flatMap((each) => each.best ?? []);
    const ownLine = matches.findIndex((each) => each.best?.rule === best.rule);
    if (ownLine >= 0) joined[ownLine] ??= unwrapped;
    if (rivals.some((rival) => says(rival) >= says(best))) continue;
    if (ownLine >= 0 && !best.activity) continue;

    const holder = pieces.indexOf(holderOf(pieces, glue, best.fragment));
    matches.forEach((each, index) => (each.best = index === holder ? best : undefined));
    joined[holder] = unwrapped;
  }
  return joined;
}

import { RE2JS } from 're2js';
import { isTurnOver, maxLineBytes, nextTurn, type BundleFile } from '../../bundle';
import { printable } from '../../logs';
import { counted, size } from '../../words';
import { fitting, goOnAt, paged, readCursor, Refusal, type Answer } from '../answer';
import type { Logs } from '../logs';
import { linesOf } from '../redacted-text';
import { boolean, int, strictObject, string } from '../sdk';
import { cursor, path, text, tool, type Call } from './tool';

/** RE2's time is linear in the text, and in this. */
const mostInstructions = 2000;
const shownLength = 500;

/** A pattern may take a turn's time on one such line. */
const longLine = 10_000;

/** Where in a line the first match starts, or -1. */
type Finder = (line: string) => number;

function finderFor(pattern: string, regex: boolean): Finder {
  if (!regex) {
    // Nothing but letters to compare, so there is no backtracking.
    const literal = new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
    return (line) => line.search(literal);
  }
  let expression: RE2JS;
  try {
    expression = RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new Refusal(`${(error as Error).message}. Patterns are RE2, which has no lookaround or backreference.`);
  }
  if (expression.programSize() > mostInstructions) throw new Refusal('That pattern is too large. Use smaller counts.');
  return (whole) => {
    const line = whole.slice(0, maxLineBytes);
    if (!expression.test(line)) return -1;
    const matcher = expression.matcher(line);
    return matcher.find() ? matcher.start() : -1;
  };
}

/** A long line keeps its start, which has its time, and what stands around the match. */
function around(line: string, match: number): string {
  if (line.length <= shownLength) return line;
  const from = Math.min(match - 100, line.length - shownLength + 100);
  const shown =
    from <= 100 ? line.slice(0, shownLength) : `${line.slice(0, 100)} … ${line.slice(from, from + shownLength - 100)}`;
  return `${shown} [cut; the match is at column ${match + 1} of ${line.length}]`;
}

interface Named {
  file: BundleFile;
  name: string;
}

interface Query {
  find: Finder;
  files: Named[];
  limit: number;
  perFile: number;
  /** The index in `files`, and of that file the last line that was searched, its matches so far and the last of them. */
  from: number[];
}

async function search(logs: Logs, { find, files, limit, perFile, from }: Query, call: Call): Promise<Answer> {
  let [index = 0, done = 0, inFile = 0, last = 0] = from;
  const rows: string[] = [];
  let shown = 0;
  const page = (note: string, next?: string): Answer => ({
    says: `${counted(shown, 'matching line')} ${note}.`,
    rows,
    next,
  });
  const unfinished = (note: string): Answer => page(note, goOnAt([index, done, inFile, last].join(':')));
  call.soFar(() => unfinished(`so far: the time ran out with ${index} of ${counted(files.length, 'file')} searched`));

  for (; index < files.length; [index, done, inFile] = [index + 1, 0, 0]) {
    const { file, name } = files[index]!;
    let isNamed = false;
    const add = (row: string): boolean => {
      const more = isNamed ? [row] : [name, row];
      if (fitting([...rows, ...more]) < rows.length + more.length) return false;
      rows.push(...more);
      return (isNamed = true);
    };
    for (const block of await logs.text.blocksOf(file)) {
      if (block.lastLine <= done) continue;
      for (const [offset, line] of linesOf(block).entries()) {
        const number = block.firstLine + offset;
        if (number <= done) continue;
        if (isTurnOver() || line.length > longLine) await nextTurn(call.signal);
        const plain = printable(line);
        const match = find(plain);
        if (match >= 0) {
          if (inFile < perFile) {
            if (shown === limit || !add(`  ${number}: ${around(plain, match)}`)) return unfinished('on this page');
            shown++;
          }
          [inFile, last] = [inFile + 1, number];
        }
        done = number;
      }
    }
    if (
      inFile > perFile &&
      !add(`  and ${counted(inFile - perFile, 'more match', 'more matches')}, the last on line ${last}`)
    )
      return unfinished('on this page');
  }
  return page(from.some(Boolean) ? 'on this last page' : `shown from ${counted(files.length, 'file')}, all searched`);
}

export const searchTool = tool({
  name: 'search',
  title: 'Search the logs',
  description:
    'Finds lines in the text files of a bundle, in any case, inside archives too. Secrets are replaced by REDACTED ' +
    'before the search, so they cannot be found. Healthy installs log many errors: a match alone proves no cause. ' +
    'Without `pattern` it lists the files.',
  input: strictObject({
    path,
    pattern: string().max(1000).optional().describe('The text that a line must hold.'),
    regex: boolean().optional().describe('Take `pattern` as an RE2 regular expression.'),
    files: text.optional().describe('Only files whose path holds this text, such as "bootkube" or a host.'),
    perFile: int()
      .min(0)
      .optional()
      .describe('Lines to show of each file; the rest are counted. Default: 5, or all if one file is searched.'),
    limit: int().min(1).max(200).default(50).describe('Lines to show on a page, at most.'),
    cursor,
  }),
  async answer(input, call) {
    const find = input.pattern ? finderFor(input.pattern, input.regex ?? false) : undefined;
    const logs = await call.logsAt(input.path);
    const nameOf = await logs.text.naming();
    const wanted = input.files?.toLowerCase() ?? '';
    const named = logs.bundle.files
      .filter(({ onDisk }) => onDisk !== undefined)
      .map((file) => ({ file, name: nameOf(file) }))
      .filter(({ name }) => name.toLowerCase().includes(wanted));
    if (named.length === 0)
      throw new Refusal('No text file that is served fits. `search` without `pattern` and `files` lists them.');
    if (!find) {
      const rows = named.map(({ file, name }) => `${name} (${file.empty ? 'empty' : size(file.size)})`);
      return paged(`${counted(named.length, 'text file')}. Credential files are left out.`, rows, input.cursor);
    }
    // One unit of a journal export repeats lines of the whole.
    const paths = new Set(named.map(({ file }) => file.path));
    const files = named.filter(({ file }) => file.derivedFrom === undefined || !paths.has(file.derivedFrom));
    const perFile = input.perFile ?? (files.length === 1 ? Infinity : 5);
    return search(logs, { find, files, limit: input.limit, perFile, from: readCursor(input.cursor, 4) }, call);
  },
});

import { InputError, type BundleFile } from '../../bundle';
import { printable } from '../../logs';
import { counted, listed } from '../../words';
import { fitting, Refusal } from '../answer';
import { credentialsRefused } from '../folders';
import type { Logs } from '../logs';
import { linesOf } from '../redacted-text';
import { int, strictObject } from '../sdk';
import { path, text, tool } from './tool';

const shownLength = 2000;

/** Only ever one of the bundle's own list: `wanted` does not reach the disk. */
async function fileCalled(logs: Logs, wanted: string | undefined): Promise<{ file: BundleFile; name: string }> {
  const nameOf = await logs.text.naming();
  const all = logs.bundle.files.map((file) => ({ file, name: nameOf(file) }));
  const exact = all.filter(({ name }) => name === wanted);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => !wanted || name.endsWith(`/${wanted}`));
  const [only] = found;
  if (!only) throw new Refusal('There is no such file under `path`. `search` without `pattern` lists the files.');
  if (found.length > 1)
    throw new InputError(
      `Give \`file\` in full, as one of ${listed(
        found.map(({ name }) => name),
        8,
      )}.`,
    );
  if (only.file.kind === 'secret') throw new Refusal(credentialsRefused);
  if (only.file.onDisk === undefined) throw new Refusal('That file was not read as text, so it is not served.');
  return only;
}

function part(line: string, column: number): string {
  const end = column - 1 + shownLength;
  const rest = line.length > end ? ` [cut; column ${end + 1} of ${line.length} is next]` : '';
  return `${column > 1 ? '… ' : ''}${line.slice(column - 1, end)}${rest}`;
}

export const readLinesTool = tool({
  name: 'read_lines',
  title: 'Read lines around a place',
  description:
    'Gives the lines around a place that another tool named as file:line, numbered as in the original, with ' +
    'REDACTED in place of each secret. Credential files are never served.',
  input: strictObject({
    path,
    file: text.optional().describe('As the other tools name it, or its end. Not needed when `path` is one log.'),
    line: int().min(1).describe('Counted from 1.'),
    before: int().min(0).max(200).default(10).describe('Lines to show before it.'),
    after: int().min(0).max(200).default(10).describe('Lines to show after it.'),
    column: int().min(1).default(1).describe('Where to start in that line, to read on in one that was cut.'),
  }),
  async answer({ path, file: wanted, line, before, after, column }, { logsAt }) {
    const logs = await logsAt(path);
    const { file, name } = await fileCalled(logs, wanted);
    const blocks = await logs.text.blocksOf(file);
    const total = blocks.at(-1)?.lastLine ?? 0;
    if (line > total) throw new Refusal(`That file has ${counted(total, 'line')}.`);

    const [from, to] = [Math.max(1, line - before), Math.min(total, line + after)];
    const rows = blocks
      .filter(({ firstLine, lastLine }) => lastLine >= from && firstLine <= to)
      .flatMap((block) => linesOf(block).slice(Math.max(0, from - block.firstLine), to + 1 - block.firstLine))
      .map((text, index) => `  ${from + index}: ${part(printable(text), from + index === line ? column : 1)}`);

    // What does not fit is left out at both ends, so that the line that was asked for stays.
    const distance = (index: number): number => Math.abs(from + index - line);
    const nearest = [...rows.keys()].sort((a, b) => distance(a) - distance(b));
    const kept = nearest.slice(0, fitting([name, ...nearest.map((index) => rows[index]!)]) - 1);
    const [first, last] = [from + Math.min(...kept), from + Math.max(...kept)];
    const ways = [
      first > from && `For earlier ones, ask for line ${first - 1} with after 0.`,
      last < to && `For later ones, ask for line ${last + 1} with before 0.`,
    ].filter(Boolean);
    return {
      says: `Lines ${first} to ${last} of ${total}.`,
      rows: [name, ...rows.slice(first - from, last + 1 - from)],
      next: ways.length > 0 ? `Not all lines fit. ${ways.join(' ')}` : undefined,
    };
  },
});

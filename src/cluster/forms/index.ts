/** Cuts a file into the outputs of single commands. A paste may hold several, with prompts and logs between them. */
import { stripVTControlCharacters } from 'node:util';
import type { Block } from '../object';
import { descriptionBlock } from './descriptions';
import { indentOf } from './documents';
import { kindOfHeader, rowEntry } from './tables';

const command =
  /^(?:.{0,120}?[$#%>❯➜] ?|\s*\+* ?)(?:sudo |watch |\S+=\S+ )*\S{0,80}\b(?:oc|kubectl|omc|omg)(?:\.exe)? +(\S.*)/;
const yamlStart = /^\s*(?:- )?apiVersion: \S+\s*$|^\s*(?:items:|kind: \w+)\s*$/;
const jsonStart = /^\s*\{\s*(?:$|"(?:apiVersion|kind|items)")/;
const descriptionStart = /^\s*Name: +\S+\s*$/;

/** What colours, a web page and Windows add. Columns are not kept, since only whole lines are quoted. */
function plain(line: string): string {
  // eslint-disable-next-line no-control-regex
  return /[\x1b\r\t\u00a0]/.test(line)
    ? stripVTControlCharacters(line)
        .replace(/\r$/, '')
        .replace(/[\t\u00a0]/g, ' ')
    : line;
}

/** The first line after `start` that is not indented further, and that `ends` says is no part of the block. */
function endOf(lines: string[], start: number, ends: (text: string, index: number) => boolean): number {
  const base = indentOf(lines[start]!);
  let end = start + 1;
  for (; end < lines.length; end++) {
    const indent = indentOf(lines[end]!);
    if (indent >= 0 && indent <= base && ends(lines[end]!.slice(indent), end)) break;
  }
  return end;
}

async function blockAt(lines: string[], start: number): Promise<Block | undefined> {
  const line = lines[start]!;
  if (jsonStart.test(line)) {
    const end = /\}\s*$/.test(line) ? start + 1 : endOf(lines, start, (text) => !/^["\]]/.test(text));
    return (await import('./json')).jsonBlock(lines, start, /^\s*\}/.test(lines[end] ?? '') ? end + 1 : end);
  }
  if (yamlStart.test(line)) {
    const first = line.trim().split(':')[0]!;
    const isNext = (text: string): boolean => !first.startsWith('-') && text.startsWith(`${first}:`);
    const end = endOf(lines, start, (text) => isNext(text) || !/^(?:[a-z]\w*:(?: |$)|- |['"]$)/.test(text));
    return (await import('./yaml')).yamlBlock(lines, start, end);
  }
  if (!descriptionStart.test(line)) return undefined;
  // The events come last. Before them a line at the margin may be part of a message.
  let isLast = false;
  const end = endOf(lines, start, (text) => {
    if (isLast || descriptionStart.test(text) || command.test(text) || kindOfHeader(text)) return true;
    isLast = text.startsWith('Events:');
    return false;
  });
  return descriptionBlock(lines, start, end);
}

/** A command that names an object, selects by label or is piped on does not list all there is. */
function listsAll(words: string): boolean {
  const rest = words.replace(
    /(?:-n|-o|--namespace|--output|--kubeconfig|--context)[ =]?\S+|-A\b|--all-namespaces/g,
    '',
  );
  return /^\s*get +[\w.,]+\s*$/.test(rest);
}

export async function blocksIn(saved: string[]): Promise<Block[]> {
  const lines = saved.map(plain);
  const blocks: Block[] = [];
  let words: string | undefined;
  let header: { kind: string; block: Block } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const isAll = words === undefined || listsAll(words);
    const block = await blockAt(lines, index);
    if (block?.entries.some(({ kind }) => kind) || block?.whole) {
      blocks.push({ ...block, whole: block.whole && isAll });
      index = block.end - 1;
      header = undefined;
      continue;
    }
    // What was tried as a document and holds no object is not tried again from each of its lines.
    if (block?.form === 'document') {
      if (block.entries.length > 0 && /"items"/.test(lines[index + 1] + (lines[index + 2] ?? ''))) blocks.push(block);
      index = block.end - 1;
      continue;
    }
    const kind = kindOfHeader(line);
    if (kind) {
      header = { kind, block: { form: 'table', start: index, end: index + 1, entries: [], whole: isAll } };
      blocks.push(header.block);
      continue;
    }
    const namespace = /(?:^| )(?:-n|--namespace)[ =]?([a-z][a-z0-9-]+)/.exec(words ?? '')?.[1];
    const entry = rowEntry(line, index, header?.block.end === index ? header.kind : undefined, namespace);
    if (entry && header && header.kind === entry.kind && header.block.end === index) {
      header.block.entries.push(entry);
      header.block.end++;
    } else if (entry) {
      // A line that is no row stands within the table: a wrapped one, or dots for those that were left out.
      if (header && header.kind === entry.kind) header.block.whole = false;
      blocks.push({ form: 'table', start: index, end: index + 1, entries: [entry] });
    } else {
      if (header && /^\W*(?:\.\.\.|…|snip)\W*$/.test(line)) header.block.whole = false;
      words = command.exec(line.slice(0, 1000))?.[1] ?? words;
    }
  }
  return blocks;
}

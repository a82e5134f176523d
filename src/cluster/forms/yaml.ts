/** `-o yaml`: one object or a list of them. */
import { valueAt } from '../../bundle';
import type { Block, Entry, Parsed, Path } from '../object';
import { indentOf, kindOfItems } from './documents';
import { parseLines } from './yaml-lines';

/** Most of an object's text, and nothing that a verdict reads. */
const unread = `managedFields images volumes containers initContainers template providerSpec versions hardware allocatable
  capacity nodeInfo daemonEndpoints tolerations affinity source extension`;
const bulk = new RegExp(`^ +(?:${unread.replace(/\s+/g, '|')}):$`);

/** An operator lists dozens of objects, of which only its namespaces are read. */
const related = /^ +relatedObjects:$/;

/** The indexes of the lines that are worth parsing. */
function withoutBulk(lines: string[]): number[] {
  const kept: number[] = [];
  for (let index = 0; index < lines.length;) {
    const line = lines[index]!;
    kept.push(index++);
    if (!bulk.test(line) && !related.test(line)) continue;
    for (const item of itemsBelow(lines, index, indentOf(line))) {
      if (related.test(line) && item.some((at) => lines[at]!.includes('namespaces'))) kept.push(...item);
      index += item.length;
    }
  }
  return kept;
}

/** The lines from `first` on that belong to a key at this depth, by the items of its list. */
function itemsBelow(lines: string[], first: number, depth: number): number[][] {
  const items: number[][] = [];
  const dash = indentOf(lines[first] ?? '');
  for (let index = first; index < lines.length; index++) {
    const line = lines[index]!;
    const indent = indentOf(line);
    const isItem = indent === dash && line.startsWith('- ', dash);
    if (indent >= 0 && indent < depth + (isItem ? 0 : 1)) break;
    if (isItem || items.length === 0) items.push([]);
    items.at(-1)!.push(index);
  }
  return items;
}

function parseYaml(lines: string[], start: number, within: Path): Parsed | undefined {
  const kept = withoutBulk(lines);
  const parsed = parseLines(kept.map((index) => lines[index]!));
  return (
    parsed && {
      value: valueAt(parsed.value, ...within),
      lineOf: (path) => start + kept[parsed.lineOf([...within, ...path])]!,
    }
  );
}

/** A list is cut into its items by their indentation, and each is parsed by itself. */
export function yamlBlock(lines: string[], start: number, end: number): Block {
  const own = lines.slice(start, end);
  const base = indentOf(own[0]!);
  const kindIn = (some: string[], indent: number): string | undefined =>
    some
      .find((line) => line.startsWith('kind: ', indent) && /^[ -]*$/.test(line.slice(0, indent)))
      ?.match(/kind: ["']?(\w+)/)?.[1];
  const header = own.findIndex((line) => line.startsWith('items:', base) && indentOf(line) === base);
  const first = own.findIndex((line, index) => index > header && indentOf(line) >= 0);
  const block = { form: 'document', start, end } as const;
  if (header < 0 && !own[0]!.startsWith('- ', base)) {
    const entry = { kind: kindIn(own, base), text: own.join('\n'), parse: () => parseYaml(own, start, []) };
    return { ...block, entries: [entry] };
  }
  const dash = indentOf(own[first] ?? '');
  const edges: number[] = [];
  let last = Math.max(first, 0);
  for (; first >= 0 && last < own.length; last++) {
    const indent = indentOf(own[last]!);
    if (indent < 0 || indent > dash) continue;
    if (!own[last]!.startsWith('- ', dash)) break;
    edges.push(last);
  }
  const listKind = kindIn(own, base);
  const entries = edges.map((from, index): Entry => {
    const item = own.slice(from, edges[index + 1] ?? last);
    return {
      kind: kindIn(item, dash + 2) ?? kindOfItems(listKind),
      text: item.join('\n'),
      parse: () => parseYaml(item, start + from, [0]),
    };
  });
  // A list names its kind after its items.
  const isCut = header >= 0 && listKind === undefined;
  const goesOn = own.slice(last).some((line) => /^\s+continue: (?!"")/.test(line));
  return {
    ...block,
    entries,
    whole: header >= 0 && !isCut && !goesOn,
    ...(isCut && { problem: 'Its list is cut short.' }),
  };
}

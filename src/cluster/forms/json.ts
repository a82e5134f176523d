/** `-o json`: one object or a list of them. */
import * as json from 'jsonc-parser';
import { listAt, textAt, valueAt } from '../../bundle';
import type { Block, Entry, Path } from '../object';
import { kindOfItems, lineFinder } from './documents';

export function jsonBlock(lines: string[], start: number, end: number): Block {
  const text = lines.slice(start, end).join('\n');
  const block = { form: 'document', start, end } as const;
  let top: unknown;
  let problem: string | undefined;
  let tree: json.Node | undefined;
  try {
    top = JSON.parse(text);
  } catch {
    problem = 'Its JSON is broken or cut short.';
  }
  const lineAt = lineFinder(text);
  const lineOf = (path: Path): number => {
    try {
      tree ??= json.parseTree(text);
    } catch {
      return start; // Nested deeper than this parser's stack.
    }
    const node = tree && json.findNodeAtLocation(tree, path);
    return node ? start + lineAt(node.offset) : path.length > 0 ? lineOf(path.slice(0, -1)) : start;
  };
  try {
    top ??= json.parse(text);
  } catch {
    return { ...block, entries: [], problem };
  }
  const entry = (value: unknown, within: Path, kind?: string): Entry => ({
    kind: textAt(value, 'kind') ?? kind,
    parse: () => ({ value, lineOf: (path) => lineOf([...within, ...path]) }),
  });
  if (!Array.isArray(valueAt(top, 'items'))) return { ...block, entries: [entry(top, [])], problem };
  const kind = kindOfItems(textAt(top, 'kind'));
  const entries = listAt(top, 'items').map((value, index) => entry(value, ['items', index], kind));
  return { ...block, entries, whole: !problem && !textAt(top, 'metadata', 'continue'), problem };
}

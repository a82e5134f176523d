import type { Node } from 'jsonc-parser';
import { maxLineBytes } from './limits';
import type { Quote } from './location';
import type { BundleFile } from './model';
import { readText } from './read-text';

export interface JsonDocument {
  value: unknown;
  /** The line of the value at `path`, or of the nearest value around it that exists. */
  quote(path: (string | number)[]): Quote;
}

export interface FoundJson {
  value: unknown;
  /** Where it lies in the text. */
  start: number;
  end: number;
}

/** Finds the JSON in a command's output, which may have warnings before and after it. */
export function findJson(text: string): FoundJson | { problem: string } {
  if (text.trim() === '') return { problem: 'It is empty.' };
  const start = text.search(/^[ \t]*(\{\s{0,80}["}]|\[\s{0,80}[{["\]]|[{[]\r?$)/m);
  const end = Math.max(text.lastIndexOf('\n}'), text.lastIndexOf('\n]')) + 2;
  for (const [from, to] of [
    [Math.max(start, 0), text.length],
    [start, end],
  ] as const) {
    try {
      return { value: JSON.parse(text.slice(from, to)), start: from, end: to };
    } catch {
      if (start === -1) return { problem: 'It holds no JSON.' };
    }
  }
  return { problem: 'Its JSON is broken or cut short.' };
}

/** The line of `text` that holds `offset`, with `length` characters marked as far as that line goes. */
export function quoteAt(file: BundleFile, text: string, offset: number, length: number): Quote {
  let line = 1;
  let start = 0;
  let end = text.indexOf('\n');
  for (; end !== -1 && end < offset; end = text.indexOf('\n', start), line++) start = end + 1;
  const quoted = text.slice(start, Math.min(end === -1 ? text.length : end, start + maxLineBytes)).replace(/\r$/, '');
  const column = (at: number): number => Math.min(at - start, quoted.length);
  return { file: file.path, line, text: quoted, range: { start: column(offset), end: column(offset + length) } };
}

/** Never throws for what the file holds: `problem` is a sentence for the user. */
export async function readJson(file: BundleFile): Promise<JsonDocument | { problem: string }> {
  let text: string;
  try {
    text = await readText(file);
  } catch (error) {
    return { problem: (error as Error).message };
  }
  const found = findJson(text);
  if ('problem' in found) return found;

  const { parseTree, findNodeAtLocation } = await import('jsonc-parser');
  let tree: Node | undefined;
  function quote(path: (string | number)[]): Quote {
    const { start, end } = found as FoundJson;
    try {
      tree ??= parseTree(text.slice(start, end));
    } catch {
      // Nested deeper than this parser's stack: the first line stands for the value.
    }
    for (let depth = path.length; tree && depth > 0; depth--) {
      const node = findNodeAtLocation(tree, path.slice(0, depth));
      if (node) return quoteAt(file, text, start + node.offset, node.length);
    }
    return quoteAt(file, text, start, end - start);
  }
  return { value: found.value, quote };
}

/** The value at `path` in parsed JSON of any shape. */
export function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>(
    (inner, key) => (typeof inner === 'object' && inner !== null ? (inner as Record<string, unknown>)[key] : undefined),
    value,
  );
}

export function textAt(value: unknown, ...path: (string | number)[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

/** The items of the list at `path`; none when there is no list. */
export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

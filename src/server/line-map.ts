/**
 * A location counts lines by `\n` and columns in the raw line. The editor also breaks a line at a lone CR, of which
 * serial consoles are full. This translates between the two for a file opened in place.
 */
import type { Position, Range } from 'vscode-languageserver';
import type { Range as Columns } from '../bundle';

/** A line that the editor shows differently. */
interface OddLine {
  /** From 1. */
  line: number;
  /** The editor's line for its first piece, from 0. */
  editorLine: number;
  /** The column of the raw line at which each piece starts. */
  starts: number[];
}

/** In order. Empty when the editor's lines are the file's lines. */
export type LineMap = readonly OddLine[];

/** `text` is without its byte order mark. */
export function lineMap(text: string): LineMap {
  const map: OddLine[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  let breaks = 0;
  for (const { index } of text.matchAll(/\r(?!\n)/g)) {
    while (lineEnd !== -1 && lineEnd < index) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    if (map.at(-1)?.line !== line) map.push({ line, editorLine: line - 1 + breaks, starts: [0] });
    map.at(-1)?.starts.push(index + 1 - lineStart);
    breaks++;
  }
  return map;
}

/** Where `columns` of the file's `line` are in the editor. */
export function editorRange(map: LineMap, line: number, columns: Columns): Range {
  const odd = map.findLast((entry) => entry.line <= line);
  const position = (column: number): Position => {
    if (odd?.line !== line) return { line: line - 1 + addedThrough(odd), character: column };
    const piece = Math.max(
      0,
      odd.starts.findLastIndex((start) => start <= column),
    );
    return { line: odd.editorLine + piece, character: Math.max(0, column - (odd.starts[piece] ?? 0)) };
  };
  return { start: position(columns.start), end: position(columns.end) };
}

/** The file's line that the editor's line is part of, with its raw text put together from `editorText`. */
export function fileLine(
  map: LineMap,
  editorLine: number,
  editorText: (line: number) => string,
): { line: number; text: string } {
  const odd = map.findLast((entry) => entry.editorLine <= editorLine);
  if (!odd || editorLine >= odd.editorLine + odd.starts.length) {
    return { line: editorLine + 1 - addedThrough(odd), text: editorText(editorLine) };
  }
  const pieces = odd.starts.map((_, piece) => editorText(odd.editorLine + piece));
  return { line: odd.line, text: pieces.join('\r') };
}

/** How many more lines the editor has than the file, up to the end of `odd`. */
function addedThrough(odd: OddLine | undefined): number {
  return odd ? odd.editorLine + odd.starts.length - odd.line : 0;
}

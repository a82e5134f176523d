import { closeSync, openSync, readSync } from 'node:fs';
import type { Hit, Section } from './results';

/** The lines, other than blank ones, in the last `bytes` of a section. */
export function readTail(path: string, section: Pick<Section, 'start' | 'end' | 'lastLine'>, bytes: number): Hit[] {
  const start = Math.max(section.start, section.end - bytes);
  const buffer = Buffer.allocUnsafe(section.end - start);
  const file = openSync(path, 'r');
  try {
    const text = buffer.toString('utf8', 0, readSync(file, buffer, 0, buffer.length, start));
    const lines = text.replace(/\n$/, '').split('\n');
    return lines
      .map((line, index) => ({ line: section.lastLine - lines.length + 1 + index, text: line.replace(/\r$/, '') }))
      .slice(start > section.start && lines.length > 1 ? 1 : 0)
      .filter((hit) => hit.text.trim() !== '');
  } finally {
    closeSync(file);
  }
}

import { readBytes, type DiskText } from '../../bundle';
import type { Hit, Section } from './results';

/** The lines, other than blank ones, in the last `bytes` of a section. */
export function readTail(text: DiskText, section: Pick<Section, 'start' | 'end' | 'lastLine'>, bytes: number): Hit[] {
  const start = Math.max(section.start, section.end - bytes);
  const lines = readBytes(text, start, section.end).toString().replace(/\n$/, '').split('\n');
  return lines
    .map((line, index) => ({ line: section.lastLine - lines.length + 1 + index, text: line.replace(/\r$/, '') }))
    .slice(start > section.start && lines.length > 1 ? 1 : 0)
    .filter((hit) => hit.text.trim() !== '');
}

export { isErrorLine, isAtLeast, levels } from './level';
export type { Format, Level, LogLine, TimeHint } from './line';
export { parseLine } from './parse';
export { printable } from './printable';
export { repeatKey } from './repeat';
export { parseTimestamp } from './time';

export type { Format, Level, LogLine, TimeHint } from './line';

export type * from './analysis';
export { analyze, type AnalyzeOptions } from './analyze';
export { createScanCache, type ScanCache } from './cache';
export { clockOffsets, type ClockOffset } from './checks';
export { explainLine, type AnalysisContext } from './explain-line';

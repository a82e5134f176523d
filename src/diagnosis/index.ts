export type * from './analysis';
export { analyze, type AnalyzeOptions } from './analyze';
export { createScanCache, type ScanCache } from './cache';
export { explainLine, type AnalysisContext } from './explain-line';

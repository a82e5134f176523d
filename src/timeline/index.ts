export type { ErrorChart, ErrorLane } from './chart-data';
export { parseDuration } from './durations';
export { errorChart, type ChartOptions } from './error-chart';
export { buildTimeline, defaultWindowSeconds } from './timeline';
export type * from './timeline-data';

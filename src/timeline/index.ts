export type { ErrorChart, ErrorLane } from './chart-data';
export { errorChart, type ChartOptions } from './error-chart';
export { buildTimeline, defaultWindowSeconds, glanceAtTimeline } from './timeline';
export type * from './timeline-data';
export { movedLines } from './moved-lines';
export { indexLogs } from './time-index';

export type { ErrorChart, ErrorLane } from './chart-data';

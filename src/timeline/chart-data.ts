import type { Location } from '../bundle';

/** Error lines over time, known noise left out. */
export interface ErrorChart {
  /** RFC 3339: where the first bucket starts. */
  start: string;
  bucketSeconds: number;
  /** How many buckets the chart is wide; 0 when no line has a time. */
  buckets: number;
  /** One for each host, by `Host.name`; the installer's log is the lane `installer`. */
  lanes: ErrorLane[];
}

export interface ErrorLane {
  host: string;
  /** Only those with errors, in order. `first` is the earliest error in the bucket. */
  buckets: { index: number; count: number; first: Location }[];
}

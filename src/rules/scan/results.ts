/** What a scan keeps of a file: counts with first and last lines, so that its size does not grow with the file. */
import type { Range } from '../../bundle';

export interface ScanRequest {
  /** Plain UTF-8 on disk. */
  path: string;
  size: number;
  labels: string[];
  /** It may be the installer's output, to be cut into sections where a step opens. */
  hasSteps: boolean;
  /** It may hold bootkube's output, which the journal records twice. */
  hasEchoes: boolean;
  /** It may have been pasted from a terminal, which wraps long lines. */
  mayBeWrapped: boolean;
}

export interface Hit {
  line: number;
  /** The byte at which it starts, for a line that matched. */
  offset?: number;
  /** The raw line or, when `textStart` is set, an excerpt that starts at that column. */
  text: string;
  textStart?: number;
  range?: Range;
  /** The whole message, when it was wrapped over several lines. */
  unwrapped?: string;
}

/** The lines of one section that match one rule or marker in one way. */
export interface Tally {
  kind: 'rule' | 'marker';
  id: string;
  fault?: string;
  activity?: string;
  /** The value of the `per` name. */
  instance?: string;
  count: number;
  first: Hit;
  last: Hit;
}

export interface Section {
  /** The id of the marker that opened it. */
  opener?: string;
  firstLine: number;
  lastLine: number;
  /** Byte offsets; `end` is exclusive. */
  start: number;
  end: number;
  tallies: Tally[];
  /** Its last lines that are not blank. */
  ending: Hit[];
}

export interface FileScan {
  /** In order; at least one unless there is a `problem`. Only the latest are kept. */
  sections: Section[];
  problem?: string;
}

export function tallyKey({ kind, id, fault, activity, instance }: Omit<Tally, 'count' | 'first' | 'last'>): string {
  const plain = kind === 'rule' && fault === undefined && activity === undefined && instance === undefined;
  return plain ? id : `${kind} ${id} ${fault} ${activity} ${instance}`;
}

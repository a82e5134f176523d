/** What a scan keeps of a file: counts with first and last lines, so that its size does not grow with the file. */
import type { DiskText, Range } from '../../bundle';
import type { Stop } from './parts';
import type { Streak } from './streak';

export interface ScanRequest {
  onDisk: DiskText;
  size: number;
  labels: string[];
  /** It may be the installer's output, to be cut into sections where a step opens. */
  hasSteps: boolean;
  /** It may be a journal, whose lines name their programs. */
  hasSpeakers: boolean;
  /** It may hold bootkube's output, which the journal records twice. */
  hasEchoes: boolean;
  /** It may have been pasted from a terminal, which wraps long lines. */
  mayBeWrapped: boolean;
  /**
   * An object that starts empty and in which the scan notes where it stopped. Give the same one again only while the
   * file has done nothing but grow and the catalogue is the same: then only its new bytes are read.
   */
  bookmark?: { stop?: Stop };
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
  /** The value of the `per` name or, for a failed call, what it was aimed at. */
  target?: string;
  /** In a journal: the component that the lines speak for, as `Model.speakerIn` gives it. */
  speaker?: string;
  count: number;
  /** Absent for markers and noise, and when the lines carry no time of day. */
  streak?: Streak;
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
  /** How many of its lines are only the rest of one that was wrapped. */
  rejoined?: number;
  tallies: Tally[];
  /** Its last lines that are not blank. */
  ending: Hit[];
}

export interface FileScan {
  /** In order; at least one unless there is a `problem`. Only the latest are kept. */
  sections: Section[];
  problem?: string;
}

export type Way = Omit<Tally, 'count' | 'streak' | 'first' | 'last'>;

export function tallyKey({ kind, id, fault, activity, target, speaker }: Way): string {
  return `${kind} ${id} ${fault} ${activity} ${target} ${speaker}`;
}

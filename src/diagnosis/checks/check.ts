import type { Bundle, BundleFile, Quote } from '../../bundle';
import type { Names, Phase } from '../../rules';

/** What the state of a bundle shows, as opposed to a line of a log. */
export interface Observation {
  /** The id of a rule in `catalogue/state/`, or of any other rule. */
  rule?: string;
  /**
   * Error text that the state quotes, such as a condition's message. When a rule of the catalogue names a cause
   * in it, that rule is reported at the first quote as well.
   */
  message?: string;
  /** Strongest first; at least one. */
  quotes: Quote[];
  /** Fill the rule's texts. `node`, `unit` and `container` default to those of the first quote's file. */
  names?: Names;
  /** Where it differs from the rule's. */
  phase?: Phase;
  count?: number;
  /** When it happened, in epoch milliseconds. Without it, the state is taken to hold at the time of gathering. */
  time?: number;
  /** The state itself shows that it has passed, as when a container that crashed now runs. Says how. */
  recovered?: string;
}

/** What the bundle's records prove about the install's progress. */
export interface Achievement {
  finishes: Phase;
  title: string;
  quote: Quote;
  time?: number;
}

export interface CheckContext {
  bundle: Bundle;
  /** The files of the attempt that is being judged. Checks look at no others. */
  files: BundleFile[];
  /** Computes something from one file, once until the file changes. `what` names the computation. */
  remember<T>(file: BundleFile, what: string, compute: () => Promise<T>): Promise<T>;
  /** The last line of a log that matches this marker of `milestones.yaml`, if any. Costs no reading. */
  lastMarker(file: BundleFile, id: string): Quote | undefined;
  /** Reports a file that could not be understood. */
  problem(file: BundleFile, message: string): void;
}

/** Never throws on odd or damaged content. */
export type Check = (context: CheckContext) => Promise<(Observation | Achievement)[]>;

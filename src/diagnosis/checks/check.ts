import type { Bundle, BundleFile, Quote } from '../../bundle';
import type { Component, ComponentId, MarkerId, Model, Names, Phase, Rule, RuleId } from '../../rules';

/** One link on the way from a finding in the cluster's state up to what the user saw. */
export interface TrailStep {
  component: string;
  /** A clause, such as "the ingress operator is not available". */
  text: string;
  quote: Quote;
}

/** What the state of a bundle shows, as opposed to a line of a log. */
export interface Observation {
  /** The id of a rule in `catalogue/state/`, or of any other rule. */
  rule?: RuleId;
  /** The id of the component that it is about, where the rule leaves that open. */
  about?: string;
  /** The `Host.id` of the host that it is about, where that is not the first quote's. */
  host?: string;
  /**
   * Error text that the state quotes, such as a condition's message. When a rule of the catalogue names a cause
   * in it, that rule is reported at the first quote as well.
   */
  message?: string;
  /** The line of a long `message` that has these words, which are in lower case. */
  quoteWords?: (words: string) => Quote;
  /** Something deeper was found, so a symptom in `message` is only its echo. */
  namesOnlyCauses?: boolean;
  /** `message` is what a pod wrote as it crashed. */
  isLastWords?: boolean;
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
  /** It is normal for as long as this component may take on the host. */
  during?: ComponentId;
  /** The paths of the logs of a program that is known to have failed: their last errors are why. */
  failedLogs?: (string | undefined)[];
  /** After bootstrap: the links from it, itself the first, and how far down the walk it was found. */
  trail?: { steps: TrailStep[]; depth: number };
  /** Logs of a must-gather that may say why. They are judged only when an observation names them. */
  logs?: BundleFile[];
  /** A sentence on why it is too early for it to mean anything. */
  young?: string;
  /** A sentence on why the cluster does not need what it is about. */
  aside?: string;
}

/** The state shows that something works, whatever its logs said before. */
export interface Acquittal {
  works: (ComponentId | Component)[];
  /** Rules about other components that it refutes. */
  rules?: RuleId[];
  /** A `Host.id`. Without one, it holds on every host. */
  host?: string;
  /** A sentence on what shows it. */
  says: string;
  quote: Quote;
}

/** What the bundle's records prove about the install's progress. */
export interface Achievement {
  finishes: Phase;
  starts?: Phase;
  /** Makes it a milestone. */
  title?: string;
  quote: Quote;
  time?: number;
}

/** The records show that a phase is not through, although an earlier step of it reported its end. */
export interface Setback {
  reopens: Phase;
  /** The install did complete, as `title` and `quote` say, and the cluster broke after that. */
  brokeLater?: boolean;
  title?: string;
  quote: Quote;
  time?: number;
}

export interface CheckContext {
  bundle: Bundle;
  model: Model;
  /** Nothing for a rule that a team has silenced. */
  rule(id: RuleId | undefined): Rule | undefined;
  /** Those of `bundle`, which holds only the install that is being judged. */
  files: BundleFile[];
  /** Computes something from one file, once until the file changes. `what` names the computation. */
  remember<T>(file: BundleFile, what: string, compute: () => Promise<T>): Promise<T>;
  /** An object from `start` that outlives the file's growth, in which a reader of the whole file notes its place. */
  carry<T extends object>(file: BundleFile, what: string, start: () => T): T;
  /** The last line of a log that matches this marker of `milestones.yaml`, if any. Costs no reading. */
  lastMarker(file: BundleFile, id: MarkerId): Quote | undefined;
  /** Reports a file that could not be understood. */
  problem(file: BundleFile, message: string): void;
}

/** Never throws on odd or damaged content. */
export type Check = (context: CheckContext) => Promise<(Observation | Achievement | Setback | Acquittal)[]>;

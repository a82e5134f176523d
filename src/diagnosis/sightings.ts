/** A sighting is one rule seen in one place. Findings are made of them once they have been judged. */
import type { Bundle } from '../bundle';
import type { Activity, Catalogue, Fault, Names, Phase, Rule } from '../rules';
import type { Step } from './attempts';
import { isInstallers, spotOf, type Spot } from './spots';
import type { Stretch } from './stretches';

export interface Sighting {
  rule: Rule;
  fault?: Fault;
  activity?: Activity;
  instance?: string;
  count: number;
  first: Spot;
  last: Spot;
  /** Absent when a check of the bundle's state reported it. */
  stretch?: Stretch;
  step?: Step;
  /** The installer saw it, rather than a host. */
  byInstaller: boolean;
  /** No rule matched the line; the program that wrote it gave the rule. */
  guessed?: { program: string };
  /** What a check adds: more lines, names, and what it knows about the phase and about recovery. */
  state?: { more: Spot[]; names: Names; phase?: Phase; recovered?: string; timed: boolean };
}

export function sightingsIn(bundle: Bundle, catalogue: Catalogue, stretch: Stretch, step?: Step): Sighting[] {
  return stretch.section.tallies
    .filter(({ kind }) => kind === 'rule')
    .map((tally) => {
      const last = spotOf(bundle, stretch.file, tally.last);
      const byInstaller = isInstallers(last, stretch.inInstallerLog);
      return {
        rule: catalogue.rules.find(({ id }) => id === tally.id)!,
        fault: catalogue.faults.find(({ id }) => id === tally.fault),
        activity: catalogue.activities.find(({ id }) => id === tally.activity),
        instance: tally.instance,
        count: tally.count,
        first: spotOf(bundle, stretch.file, tally.first),
        last,
        stretch,
        step: byInstaller ? step : undefined,
        byInstaller,
      };
    });
}

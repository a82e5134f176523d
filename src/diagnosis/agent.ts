/** What the stages of the hosts prove in an agent-based install. */
import { ownNames, type Catalogue } from '../rules';
import type { Sighting } from './sightings';
import { messageOf, type Spot } from './spots';
import type { Mark } from './stretches';

export interface Stage {
  host: string;
  stage: string;
  spot: Spot;
}

/** The last stage of each host, by name. `marks` are in order. */
export function lastStages(marks: Mark[]): Stage[] {
  const stages = new Map<string, Stage>();
  for (const { marker, last } of marks) {
    if (marker.id !== 'host-stage' || !marker.match) continue;
    const { name, stage } = ownNames({ ...marker, match: marker.match }, messageOf(last));
    if (name && stage) stages.set(name, { host: name, stage, spot: last });
  }
  return [...stages.values()].sort((a, b) => a.host.localeCompare(b.host, 'en', { numeric: true }));
}

/**
 * The installer follows the install through the rendezvous host, and goes blind when that host reboots if it cannot
 * reach the API. Hosts that joined prove that the API was up all the while, so the fault is in the installer's view.
 */
export function blindInstaller(catalogue: Catalogue, sightings: Sighting[], marks: Mark[]): Sighting[] {
  const rule = catalogue.rules.find(({ id }) => id === 'api-unreachable/installer-blind');
  const proof = marks.filter(({ marker }) => marker.id === 'host-joined').map(({ last }) => last);
  if (!rule || proof.length === 0 || marks.some(({ marker }) => marker.id === 'api-seen')) return [];
  const blind = sightings.findLast((sighting) => sighting.rule.id === 'api-unreachable/agent-lost-sight');
  if (!blind) return [];
  const more = proof.sort((a, b) => b.line - a.line);
  return [{ ...blind, rule, stretch: undefined, step: undefined, state: { more, names: {}, timed: false } }];
}

/** The rows of `failed-units.txt`. The unit gives the area; its own log, which is scanned too, gives the cause. */
import type { FailedUnit, Host, Quote } from '../../bundle';
import type { Phase } from '../../rules';
import type { Check, CheckContext, Observation } from './check';
import { fileAt, gatheredHosts } from './gathering';
import { firstLines, lastError } from './log-ends';

/** The units that an install needs, with the phase that each blocks on the bootstrap host. */
const neededUnits: [RegExp, rule: string, phase?: Phase][] = [
  [/^(release-image|node-image-pull)\./, 'registry-access/needed-unit-failed', 'release-image'],
  [/^machine-config-daemon-pull\./, 'registry-access/needed-unit-failed'],
  [/^(release-image-pivot|node-image-overlay)\./, 'os-update/needed-unit-failed', 'release-image'],
  [/^(machine-config-daemon-|pivot\.|rpm-ostreed\.|ostree-finalize|install-to-disk\.)/, 'os-update/needed-unit-failed'],
  [/^(bootkube|kubelet|crio|crio-configure)\./, 'control-plane/needed-unit-failed', 'bootkube'],
  [/^(approve-csr|progress|kubelet-auto-node-size|crio-wipe)\./, 'control-plane/needed-unit-failed'],
  [
    /^(ovs-configuration|ovs-vswitchd|ovsdb-server|openvswitch|nmstate|nmstate-configuration)\./,
    'network/needed-unit-failed',
  ],
  [
    /^(nodeip-configuration|wait-for-(primary-ip|br-ex-up)|on-prem-resolv-prepender|NetworkManager\.)/,
    'network/needed-unit-failed',
  ],
  [/^(node-valid-hostname|\w+-hostname|\w+-kubelet-(nodename|providerid)|afterburn)\./, 'node-join/needed-unit-failed'],
  [
    /^(ironic|metal3-|image-customization|extract-machine-os|master-bmh-update|build-ironic-env)/,
    'infrastructure/needed-unit-failed',
  ],
  [
    /^(agent-register-|apply-host-config|assisted-service|start-cluster-installation)/,
    'config/needed-unit-failed',
    'validation',
  ],
];

/** It fails whenever any interface, even an unused one, gets no address. A host that was gathered has a network. */
const spareInterface = 'NetworkManager-wait-online.service';

async function tellingLine(context: CheckContext, unit: FailedUnit): Promise<Quote | undefined> {
  const status = fileAt(context, unit.status);
  return (
    (await lastError(context, status)) ??
    (await lastError(context, fileAt(context, unit.journal))) ??
    (status && firstLines(status).find(({ text }) => /^\s*Active: /.test(text)))
  );
}

async function observe(context: CheckContext, host: Host, unit: FailedUnit): Promise<Observation> {
  const [, rule, phase] = neededUnits.find(([pattern]) => pattern.test(unit.name)) ?? [];
  const telling = await tellingLine(context, unit);
  return {
    rule: rule ?? (unit.name === spareInterface ? 'network/interface-not-online' : 'control-plane/other-unit-failed'),
    quotes: telling ? [unit.listed, telling] : [unit.listed],
    names: { unit: unit.name, node: host.name },
    phase: (host.role === 'bootstrap' && phase) || 'control-plane',
  };
}

export const failedUnits: Check = (context) =>
  Promise.all(gatheredHosts(context).flatMap((host) => host.failedUnits.map((unit) => observe(context, host, unit))));

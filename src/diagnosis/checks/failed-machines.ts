/** Machines of the cluster's own machine API that the platform would not create. */
import { textAt } from '../../bundle';
import type { Check, Observation } from './check';
import { clusterObjects, conditionsAt } from './cluster-objects';

export const failedMachines: Check = async (context) => {
  const machines = (await clusterObjects(context, 'machines'))?.objects ?? [];
  return machines.flatMap((machine): Observation[] => {
    const phase = textAt(machine.value, 'status', 'phase');
    if (phase === 'Running' || phase === 'Provisioned') return [];
    const error = textAt(machine.value, 'status', 'errorMessage');
    const refusal = conditionsAt(machine, 'status', 'providerStatus', 'conditions').find(({ reason }) =>
      reason?.endsWith('Failed'),
    );
    if (phase !== 'Failed' && !error && !refusal) return [];
    const message = error ?? refusal?.message;
    const quote = error || !refusal ? machine.quote('status', error ? 'errorMessage' : 'phase') : refusal.quote();
    const names = { machine: machine.name, ...(message && { message }) };
    return [{ rule: 'node-join/machine-failed', message, quotes: [quote], names }];
  });
};

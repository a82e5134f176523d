/** Follows the operators in trouble down to those that wait for no other. */
import type { Check, Observation } from './check';
import { clusterObjects, conditionOf, type ClusterObject, type Condition } from './cluster-objects';
import { bootkubeDone, listOf } from './gathering';
import { gatheredEarly } from './service-entries';

/** What each operator needs to be working. Those that come first here are suspected first. */
const needs = new Map<string, string[]>([
  ['cloud-controller-manager', []],
  ['network', ['cloud-controller-manager']],
  ['service-ca', ['network']],
  ['etcd', ['network']],
  ['kube-apiserver', ['etcd', 'service-ca']],
  ['kube-controller-manager', ['kube-apiserver']],
  ['kube-scheduler', ['kube-apiserver']],
  ['dns', ['service-ca']],
  ['machine-config', ['network']],
  ['openshift-apiserver', ['kube-apiserver', 'dns']],
  ['cloud-credential', ['dns']],
  ['baremetal', ['network']],
  ['machine-api', ['cloud-credential', 'baremetal']],
  ['ingress', ['machine-api', 'openshift-apiserver']],
  ['storage', ['machine-api']],
  ['image-registry', ['machine-api', 'storage', 'openshift-apiserver']],
  ['authentication', ['ingress']],
  ['console', ['authentication']],
  ['monitoring', ['ingress']],
]);
const everyOtherNeeds = ['openshift-apiserver'];
const order = [...needs.keys()];

/** Bootstrap cannot complete without these. */
const core = order.slice(0, order.indexOf('dns'));

function dependsOn(name: string, other: string): boolean {
  return (needs.get(name) ?? everyOtherNeeds).some((need) => need === other || dependsOn(need, other));
}

function rank(name: string): number {
  return needs.has(name) ? order.indexOf(name) : order.length;
}

/** A degraded operator has found something wrong; one that is not available may only be early. */
function complaints(operator: ClusterObject): Condition[] {
  // Insights only reports to Red Hat, which a disconnected cluster cannot.
  if (operator.name === 'insights') return [];
  return [
    conditionOf(operator, 'Degraded', 'True') ?? conditionOf(operator, 'Failing', 'True'),
    conditionOf(operator, 'Available', 'False'),
  ].filter((condition) => condition !== undefined);
}

export const operatorConditions: Check = async (context) => {
  if (await gatheredEarly(context)) return [];
  const operators = (await clusterObjects(context, 'clusteroperators'))?.objects ?? [];
  const troubled = operators
    .map((operator) => ({ name: operator.name, conditions: complaints(operator) }))
    .filter(({ conditions }) => conditions.length > 0)
    .sort((a, b) => rank(a.name) - rank(b.name));
  const lowest = troubled.filter(({ name }) => !troubled.some((other) => dependsOn(name, other.name)));
  return lowest.map(({ name, conditions }): Observation => {
    const waiting = troubled.filter((other) => dependsOn(other.name, name));
    const told = conditions.find((condition) => condition.message);
    const ordered = told ? [told, ...conditions.filter((condition) => condition !== told)] : conditions;
    return {
      rule: waiting.length > 0 ? 'operator/holding-up-others' : 'operator/unavailable',
      message: told?.message,
      quotes: [...ordered, ...waiting.slice(0, 3).map((other) => other.conditions[0]!)].map((each) => each.quote()),
      names: {
        operator: name,
        waiting: listOf(waiting.map((other) => other.name)),
        ...(told?.message && { message: told.message.replace(/\s+/g, ' ') }),
      },
      phase: core.includes(name) && !bootkubeDone(context) ? 'control-plane' : 'operators',
    };
  });
};

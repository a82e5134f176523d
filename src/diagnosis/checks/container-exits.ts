/** Containers that keep dying, by their `.inspect` files. Many restart until what they need is up: the last run decides. */
import type { Container, ContainerRun, Host } from '../../bundle';
import type { Check, CheckContext, Observation } from './check';
import { fileAt, gatheredHosts, minute } from './gathering';
import { lastError } from './log-ends';

/** The first that matches a container's name gives the area. Any other container is an operator's. */
const areas: [RegExp, string][] = [
  [/^etcd(-member|-ensure-env-vars)?$/, 'etcd'],
  [/^(kube-(apiserver|controller-manager|scheduler)|cluster-policy-controller|scheduler)(-\d+)?$/, 'control-plane'],
  [/^(keepalived|haproxy)(-monitor)?$|^render-config(-\w+)?$/, 'api-unreachable'],
  [/^coredns(-monitor)?$/, 'dns'],
  [/^machine-config-(server|controller)$/, 'ignition'],
  [/^machine-config-daemon$/, 'os-update'],
  [/^(ovn[\w-]*|sdn|sdn-controller|[ns]bdb|northd|kube-multus|network-operator)$/, 'network'],
  [/cloud-controller-manager$|^machine-controller$/, 'node-join'],
];

/** Proxies for metrics wait for certificates that come late, and installer pods are replaced rather than restarted. */
const harmless = /^(kube-rbac-proxy|installer$|pruner$|guard$|collect-profiles$)|-check-endpoints$|-insecure-readyz$/;

/** SIGKILL and SIGTERM: how a healthy container is stopped. */
const stopped = [137, 143];

/** The kubelet retries within five minutes. A container that stayed down for longer is no longer wanted. */
const longestBackOff = 10 * minute;

function crashed({ state, exitCode }: ContainerRun): boolean {
  return state === 'exited' && exitCode !== undefined && exitCode !== 0;
}

/** The kubelet removes all but the last run or two, so the attempt number often says more than the files. */
function crashCount({ runs }: Container): number {
  const last = runs.at(-1)!;
  const inARow = runs.length - 1 - runs.findLastIndex((run) => !crashed(run));
  if (inARow === 0 || (stopped.includes(last.exitCode!) && inARow < 2)) return 0;
  return inARow === runs.length ? Math.max(inARow, (last.attempt ?? 0) + 1) : inARow;
}

async function observe(context: CheckContext, host: Host, container: Container, now: number): Promise<Observation[]> {
  const { name, pod, runs, folder } = container;
  const last = runs.at(-1);
  if (!last) return [];
  const names = { container: name, node: host.name, ...(pod && { pod }) };
  const killed = runs.findLast((run) => run.outOfMemory);
  if (killed?.result) {
    const outlived = last.state === 'running' || last.exitCode === 0;
    const recovered = killed !== last && outlived ? 'It was restarted and did not run out again.' : undefined;
    return [{ rule: 'resources/container-killed', quotes: [killed.result], names, time: killed.finishedAt, recovered }];
  }
  const count = crashCount(container);
  const abandoned = last.finishedAt !== undefined && now - last.finishedAt > longestBackOff;
  // Podman's containers are steps of a script, whose service record tells how it went.
  if (count < 3 || !last.result || abandoned || folder === 'pods' || harmless.test(name)) return [];
  const area = areas.find(([pattern]) => pattern.test(name))?.[1] ?? 'operator';
  const error = await lastError(context, fileAt(context, last.log));
  const blocksApi = name.startsWith('etcd') || name === 'kube-apiserver';
  return [
    {
      rule: `${area}/container-keeps-exiting`,
      quotes: error ? [last.result, error] : [last.result],
      names: { ...names, code: String(last.exitCode), starts: String(count) },
      phase: area === 'operator' ? 'operators' : host.role === 'bootstrap' && blocksApi ? 'api' : 'control-plane',
      count,
    },
  ];
}

export const containerExits: Check = async (context) => {
  const observations = gatheredHosts(context).flatMap((host) => {
    const runs = host.containers.flatMap((container) => container.runs);
    // By the host's own clock, which may differ from that of whoever gathered.
    const now = runs.reduce((latest, run) => Math.max(latest, run.startedAt ?? 0, run.finishedAt ?? 0), 0);
    return host.containers.map((container) => observe(context, host, container, now));
  });
  return (await Promise.all(observations)).flat();
};

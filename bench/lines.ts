/** Made-up log messages in the proportions of an install whose control plane is slow to come up. */

/** Gives numbers from 0 up to a bound, the same ones on every run. */
export type Random = (below: number) => number;

export function seededRandom(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/**
 * `typical`: mostly routine lines, with the usual harmless errors.
 * `matching`: a rule matches every line. `distinct`: every line is an error of a shape of its own.
 */
export type Mix = 'typical' | 'matching' | 'distinct';

export type Program = 'bootkube' | 'kubelet' | 'crio' | 'kube-apiserver' | 'etcd';

/** The moment of a line, as its program would write it. */
export interface Moment {
  /** `2026-03-03T10:15:02.123456` */
  iso: string;
  /** `0303 10:15:02.123456` */
  klog: string;
}

type Message = (at: Moment, random: Random) => string;

const api = 'https://api-int.demo.example.com:6443';
const operators = ['etcd', 'dns', 'ingress', 'network', 'console', 'monitoring', 'authentication', 'machine-config'];

const pick = (random: Random, words: string[]): string => words[random(words.length)]!;

/** As in real logs, the same few thousand ids come up again and again. */
const ids = ((random) =>
  Array.from({ length: 4096 }, () => Array.from({ length: 64 }, () => random(16).toString(16)).join('')))(
  seededRandom(1),
);
const id = (random: Random): string => pick(random, ids);
const uid = (random: Random): string => id(random).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');

function pod(random: Random): string {
  const operator = pick(random, operators);
  return `openshift-${operator}/${operator}-operator-${ids[random(24)]!.slice(0, 10)}`;
}

const klog =
  (level: string, caller: string, text: (random: Random) => string): Message =>
  (at, random) =>
    `${level}${at.klog}    2689 ${caller}] ${text(random)}`;

const crio =
  (text: (random: Random) => string): Message =>
  (at, random) =>
    `time="${at.iso.replace('T', ' ')}Z" level=info msg="${text(random)}" id=${uid(random)} name=/runtime.v1.RuntimeService`;

const zap =
  (level: string, text: (random: Random) => string): Message =>
  (at, random) =>
    `{"level":"${level}","ts":"${at.iso}Z","caller":"etcdserver/server.go:170",${text(random)}}`;

const weighted = (...entries: [number, Message][]): Message[] =>
  entries.flatMap(([weight, message]) => Array<Message>(weight).fill(message));

const typical: Record<Program, Message[]> = {
  bootkube: weighted(
    [
      8,
      (_, r) =>
        `Created "0000_${r(90)}_${pick(r, operators)}_${r(9)}_role.yaml" roles.v1.rbac.authorization.k8s.io/${pod(r)}`,
    ],
    [
      6,
      (_, r) =>
        `Skipped "0000_${r(90)}_${pick(r, operators)}.crd.yaml" customresourcedefinitions.v1.apiextensions.k8s.io as it already exists`,
    ],
    [4, (_, r) => `\tPod Status:${pod(r)}\t${pick(r, ['DoesNotExist', 'Pending', 'RunningNotReady'])}`],
    [
      2,
      (_, r) =>
        `"99_${pick(r, operators)}.yaml": unable to get REST mapping for "99_${r(9)}.yaml": no matches for kind "MachineConfig" in version "machineconfiguration.openshift.io/v1"`,
    ],
  ),
  kubelet: weighted(
    [
      7,
      klog(
        'I',
        'reconciler_common.go:245',
        (r) =>
          `"operationExecutor.VerifyControllerAttachedVolume started for volume \\"config\\" (UniqueName: \\"kubernetes.io/configmap/${uid(r)}-config\\")" pod="${pod(r)}"`,
      ),
    ],
    [
      5,
      klog(
        'I',
        'kubelet.go:2453',
        (r) =>
          `"SyncLoop (PLEG): event for pod" pod="${pod(r)}" event={"ID":"${uid(r)}","Type":"ContainerStarted","Data":"${id(r)}"}`,
      ),
    ],
    [
      5,
      klog(
        'I',
        'kubelet_node_status.go:724',
        (r) => `"Recording event message for node" node="master-${r(3)}" event="NodeHasSufficientMemory"`,
      ),
    ],
    [
      1,
      klog(
        'E',
        'pod_workers.go:1301',
        (r) =>
          `"Error syncing pod, skipping" err="network is not ready: container runtime network not ready: NetworkReady=false" pod="${pod(r)}" podUID="${uid(r)}"`,
      ),
    ],
    [
      1,
      klog(
        'W',
        'reflector.go:561',
        (r) =>
          `failed to list *v1.Service: Get "${api}/api/v1/services?resourceVersion=${r(9000)}": dial tcp 192.0.2.5:6443: connect: connection refused`,
      ),
    ],
    [1, klog('E', 'secret.go:188', (r) => `Couldn't get secret ${pod(r)}: object "serving-cert" not registered`)],
  ),
  crio: weighted(
    [1, crio((r) => `Checking image status: registry.example.com/ocp/release@sha256:${id(r)}`)],
    [1, crio((r) => `Created container ${id(r)}: ${pod(r)}`)],
  ),
  'kube-apiserver': weighted(
    [
      9,
      klog(
        'I',
        'httplog.go:134',
        (r) =>
          `"HTTP" verb="GET" URI="/api/v1/namespaces/${pod(r)}" latency="${r(900) / 100}ms" audit-ID="${uid(r)}" srcIP="192.0.2.${10 + r(3)}:${32768 + r(28000)}" resp=200`,
      ),
    ],
    [
      1,
      klog(
        'E',
        'controller.go:146',
        (r) =>
          `Error updating APIService "v1.${pick(r, operators)}.openshift.io" with err: failed to download: resource not found`,
      ),
    ],
  ),
  etcd: weighted(
    [
      9,
      zap(
        'info',
        (r) =>
          `"msg":"finished scheduled compaction","compact-revision":${r(90000)},"took":"${r(9000) / 100}ms","hash":${r(2 ** 32)}`,
      ),
    ],
    [
      1,
      zap(
        'info',
        (r) => `"msg":"trace[${r(2 ** 31)}] transaction","detail":"{read_only:false; response_revision:${r(90000)}; }"`,
      ),
    ],
  ),
};

const unresolved = klog(
  'E',
  'reflector.go:158',
  (r) =>
    `Get "${api}/api/v1/nodes?resourceVersion=${r(90000)}": dial tcp: lookup api-int.demo.example.com on 192.0.2.53:53: no such host`,
);

/** Letters only, so that masking numbers and ids cannot make two errors alike. */
const word = (random: Random): string => String.fromCharCode(...Array.from({ length: 7 }, () => 103 + random(20)));

const unheardOf = klog(
  'E',
  'controller.go:329',
  (r) =>
    `"Reconciler error" err="failed to ${word(r)} the ${word(r)} of ${word(r)}: ${word(r)} is not ${word(r)}" controller="${pick(r, operators)}"`,
);

export function messagesOf(program: Program, mix: Mix): Message[] {
  return mix === 'typical' ? typical[program] : [mix === 'matching' ? unresolved : unheardOf];
}

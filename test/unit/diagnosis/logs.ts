/** Writes small logs, and analyses them. */
import { openBundle } from '../../../src/bundle';
import { analyze, type AnalyzeOptions } from '../../../src/diagnosis';
import { writeTree, type Tree } from '../../fixtures/archives';

/** The minute since the start, the level and the message. */
export type Entry = [minute: number, level: string, message: string];

export const start = Date.UTC(2026, 2, 3, 10);
const at = (minute: number, from: number) => new Date(from + minute * 60_000);
const lines = (list: string[]) => list.map((line) => `${line}\n`).join('');

export function installerLog(entries: Entry[], from = start): string {
  const time = (minute) => at(minute, from).toISOString().replace('.000', '');
  return lines(
    entries.map(([minute, level, text]) => `time="${time(minute)}" level=${level} msg=${JSON.stringify(text)}`),
  );
}

export function consoleOutput(entries: Entry[]): string {
  return lines(entries.map(([, level, text]) => `${level.toUpperCase()} ${text}`));
}

export function pipedOutput(entries: Entry[]): string {
  return lines(entries.map(([, level, text]) => `level=${level} msg=${text}`));
}

/** Here the second field of an entry is the writer, such as `bootkube.sh[2210]`. */
export function journal(entries: Entry[], from = start): string {
  return lines(
    entries.map(([minute, writer, text]) => {
      const [, day, month, , time] = at(minute, from).toUTCString().split(' ');
      return `${month} ${day} ${time} host-0 ${writer}: ${text}`;
    }),
  );
}

export async function analyzeTree(tree: Tree, options?: AnalyzeOptions) {
  const opened = await openBundle(writeTree(tree));
  try {
    return await analyze(opened.bundle, options);
  } finally {
    await opened.close();
  }
}

const api = 'https://api.lab.example.com:6443';
const waiting = `Still waiting for the Kubernetes API: Get "${api}/version"`;
const pull = 'Error: initializing source docker://quay.io/team/release:4.18.4';

/** Messages in the wording of the programs that print them. */
export const say = {
  banner: 'OpenShift Installer 4.18.4',
  consuming: 'Consuming Install Config from target directory',
  creating: 'Creating infrastructure resources...',
  quota:
    'failed to fetch Cluster: failed to create cluster: VcpuLimitExceeded: You have requested more vCPU capacity than your limit',
  apiWait: `Waiting up to 20m0s (until 10:25AM UTC) for the Kubernetes API at ${api}...`,
  apiRefused: `${waiting}: dial tcp 10.0.0.5:6443: connect: connection refused`,
  apiNoName: `${waiting}: dial tcp: lookup api.lab.example.com on 10.0.0.2:53: no such host`,
  apiUntrusted: `${waiting}: tls: failed to verify certificate: x509: certificate signed by unknown authority`,
  apiGaveUp:
    'Failed waiting for Kubernetes API. This error usually happens when there is a problem on the bootstrap host',
  apiUp: 'API v1.31.6 up',
  bootstrapWait: 'Waiting up to 45m0s (until 11:05AM UTC) for bootstrapping to complete...',
  bootstrapGaveUp: 'Bootstrap failed to complete: timed out waiting for the condition',
  bootstrapDone: 'It is now safe to remove the bootstrap resources',
  clusterWait: `Waiting up to 40m0s for the cluster at ${api} to initialize...`,
  updating: (names) =>
    `Still waiting for the cluster to initialize: Some cluster operators are still updating: ${names}`,
  installDone: 'Install complete!',
  gathering: 'Pulling debug logs from the bootstrap machine',
  keyRefused:
    'failed to create SSH client: ssh: handshake failed: ssh: unable to authenticate, attempted methods [none publickey]',
  pullRefused: `${pull}: reading manifest 4.18.4 in quay.io/team/release: unauthorized: authentication required`,
  pullNoName: `${pull}: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp: lookup quay.io on 10.0.0.2:53: no such host`,
  pullEnding: (end) => `${pull}: pinging container registry quay.io: Get "https://quay.io/v2/": ${end}`,
  pullRetry: 'Pull failed. Retrying quay.io/team/release:4.18.4...',
  pulled: 'Finished Download the OpenShift Release Image.',
  diskFull:
    'E0303 10:20:00.000000    2689 kubelet.go:1] "Failed" err="write /var/lib/kubelet/x: no space left on device"',
};

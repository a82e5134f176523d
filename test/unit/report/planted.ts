/** A failed install's folder with a secret of each kind in each hiding place, and a search for them. */
import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { extract } from 'tar';
import { journalExport, tarGz, temporaryFolder, writeFile, writeTree } from '../../fixtures/archives';

const base64 = (data) => Buffer.from(data).toString('base64');
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

export const secrets = {
  registry: 'Rg7stryPw91',
  kubeadmin: 'aB3dE-fG4hI-jK5mN-pQ6rS',
  proxy: 'Pr0xyPw!27',
  bmc: 'swordfish',
  vCenter: 'vC3nter#Pw',
  cloud: 'cL0udKey/9xQ2mZ7tV4bN8k',
  signature: '5e1f0c9a7b3d2468',
  token: 'T0kenQ8wE5rT2yU7',
  journalField: 'F1eldOnlyPw',
  key: pem.split('\n')[2],
};

/** What stand-ins must replace. */
export const identities = [
  'quillco',
  'falcon',
  'osprey',
  '192.168.47.',
  '192-168-47-',
  '2001:db8:47',
  '52:54:00:ab:cd',
];

const pullSecret = JSON.stringify({ auths: { 'quay.io': { auth: base64(`robot:${secrets.registry}`) } } });
const ignition = JSON.stringify({
  storage: {
    files: [
      `data:,${encodeURIComponent(pullSecret)}`,
      `data:;base64,${base64(gzipSync(pem))}`,
      `data:;base64,${base64('server: https://api-int.falcon.quillco.com:6443')}`,
    ].map((source) => ({ contents: { source } })),
  },
});

const lookup = 'dial tcp: lookup api-int.falcon.quillco.com on 192.168.47.2:53: no such host';
const journal = (host, source, messages) =>
  messages.map((message, second) => `Mar 03 10:15:${10 + second} ${host} ${source}[2210]: ${message}\n`).join('');
const installer = (level, message) => `time="2026-03-03T10:45:00Z" level=${level} msg=${JSON.stringify(message)}\n`;

export function plantedInstall() {
  const bootkube = journal('osprey', 'bootkube.sh', [
    'Starting cluster-bootstrap...',
    ...pem.trim().split('\n'),
    `Unable to connect to the server as ${secrets.vCenter} through http://me:${secrets.proxy}@192.168.47.3: ${lookup}`,
  ]);
  return writeTree({
    '.openshift_install_state.json': ignition,
    'auth/kubeadmin-password': secrets.kubeadmin,
    'install-config.yaml': `platform:\n  vsphere:\n    password: '${secrets.vCenter}'\npullSecret: '${pullSecret}'\n`,
    'vcenter-password.txt': `${secrets.vCenter}\n`,
    '.openshift_install.log':
      installer('debug', `user_data = "${base64(ignition)}"`) +
      installer('debug', `Login to the console with user: "kubeadmin", and password: "${secrets.kubeadmin}"`) +
      installer('debug', `GET https://s3.amazonaws.com/falcon-x7k2p/a.ign?X-Amz-Signature=${secrets.signature}`) +
      installer('info', 'Waiting up to 20m0s for the Kubernetes API at https://api.falcon.quillco.com:6443...') +
      installer('error', 'Bootstrap failed to complete: timed out waiting for the condition'),
    'log-bundle-20260303104500.tar.gz': tarGz({
      'log-bundle-20260303104500/bootstrap/journals/bootkube.log': bootkube,
      'log-bundle-20260303104500/bootstrap/journals/journal.log.gz': gzipSync(
        journal('osprey', 'ironic', [`power on as root/${secrets.bmc} by 52:54:00:ab:cd:01 at [2001:db8:47::5]:623`]),
      ),
      'log-bundle-20260303104500/bootstrap/containers/a-0a1b2c.inspect': JSON.stringify({
        status: { metadata: { name: 'a' } },
        info: { env: [`AWS_SECRET_ACCESS_KEY=${secrets.cloud}`, 'NODE=ip-192-168-47-9'] },
      }),
      'log-bundle-20260303104500/bootstrap/core.dump': Buffer.from(`\0\x01\x02\x03\x04${secrets.token}\x01\x02\x03`),
      'log-bundle-20260303104500/clusterapi/Secret-a-b.yaml': `data:\n  value: ${base64(ignition)}\n`,
      'log-bundle-20260303104500/control-plane/192.168.47.11/': '',
      'log-bundle-20260303104500/control-plane/osprey-master-1.quillco.com/journals/kubelet.log': '-- No entries --\n',
      'log-bundle-20260303104500/rendered-assets/openshift/manifests/cluster-config.yaml': `bmc:\n  password: ${secrets.bmc}\n`,
      'log-bundle-20260303104500/resources/machineconfigs.json': `{"items":[${ignition}]}`,
    }),
  });
}

export function plantedAgentGather() {
  const agent = { _HOSTNAME: 'osprey', _SYSTEMD_UNIT: 'agent.service', _PID: '7' };
  const archive = tarGz({
    'agent-gather/etc/assisted/rendezvous-host.env': `USER_AUTH_TOKEN=${secrets.token}\n`,
    'agent-gather/journal.export': journalExport(
      [
        { ...agent, MESSAGE: `Starting with ${secrets.token}`, _CMDLINE: `a ${secrets.journalField}` },
        { ...agent, MESSAGE: `key:\n${pem}\n  indented` },
        { _HOSTNAME: 'osprey', SYSLOG_IDENTIFIER: 'kernel', _BOOT_ID: 'b'.repeat(32), MESSAGE: 'Linux\tü' },
        { ...agent, _SYSTEMD_UNIT: 'bootkube.service', _BOOT_ID: 'b'.repeat(32), MESSAGE: `error: ${lookup}` },
      ].map((entry, second) => ({
        __REALTIME_TIMESTAMP: `${1772532900 + second}000001`,
        _BOOT_ID: 'a'.repeat(32),
        ...entry,
      })),
    ),
  });
  return writeFile('agent-gather.tar.gz', archive);
}

/** The names and bytes of everything in an archive, as the `tar` library unpacks it. */
export function contentsOf(archive) {
  const cwd = temporaryFolder();
  extract({ file: archive, cwd, sync: true, strict: true });
  const paths = readdirSync(cwd, { recursive: true }).map(String);
  const read = (path) => (statSync(join(cwd, path)).isFile() ? readFileSync(join(cwd, path)) : Buffer.alloc(0));
  return Object.fromEntries(paths.map((path) => [path.replaceAll('\\', '/'), read(path)]));
}

/** Which of `needles` are in `data`, also under any layers of gzip, base64 and percent-encoding. */
export function leaks(data, needles = Object.values(secrets), depth = 0) {
  const bytes = Buffer.from(data);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return leaks(gunzipSync(bytes), needles, depth);
  const text = bytes.toString('latin1').replace(/%([\dA-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const runs = depth < 4 ? (text.match(/[\w+/]{12,}/g) ?? []) : [];
  const inner = runs.flatMap((run) => leaks(Buffer.from(run, 'base64'), needles, depth + 1));
  return [...new Set([...needles.filter((needle) => text.includes(needle)), ...inner])];
}

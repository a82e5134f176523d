/** Writes a made-up log bundle of any size. The same arguments give the same bytes. */
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messagesOf, seededRandom, type Mix, type Program } from './lines';

export interface Generated {
  folder: string;
  bytes: number;
  /** The moment halfway through the logs, in RFC 3339. */
  middle: string;
  /** The one line about a full disk, near the end of one file: only a complete scan finds it. */
  needle: { file: string; line: number };
}

const start = Date.UTC(2026, 2, 3, 10);
const seconds = 40 * 60;
const masters = ['192.0.2.10', '192.0.2.11', '192.0.2.12'];
const needleFile = `control-plane/${masters[2]}/journals/kubelet.log`;
const needleMessage = '"Failed to create pod directory" err="mkdir /var/lib/kubelet/pods/x: no space left on device"';

interface Log {
  path: string;
  program: Program;
  /** Its part of the bundle's size. */
  weight: number;
  /** For a journal, what follows the time on each line. */
  prefix?: string;
}

function logsOf(folder: string, host: string, kubelet: string): Log[] {
  const container = (program: Program, weight: number, id: number): Log => ({
    path: `${folder}/containers/${program}-${id.toString(16).padStart(64, 'c')}.log`,
    program,
    weight,
  });
  return [
    { path: `${folder}/journals/kubelet.log`, program: 'kubelet', weight: 100, prefix: `${host} ${kubelet}[2689]` },
    { path: `${folder}/journals/crio.log`, program: 'crio', weight: 30, prefix: `${host} crio[1801]` },
    container('etcd', 10, 0),
    ...Array.from({ length: 20 }, (_, run) => container('kube-apiserver', run === 0 ? 40 : 1, run + 1)),
  ];
}

const logs: Log[] = [
  { path: 'bootstrap/journals/bootkube.log', program: 'bootkube', weight: 150, prefix: 'boot-0 bootkube.sh[2210]' },
  ...logsOf('bootstrap', 'boot-0', 'kubelet.sh'),
  ...masters.flatMap((address, index) => logsOf(`control-plane/${address}`, `master-${index}`, 'kubenswrapper')),
];

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Time advances evenly with the bytes written. Gives their number, and the line of the needle if it has one. */
function writeLog(folder: string, log: Log, bytes: number, mix: Mix): { bytes: number; needleLine?: number } {
  const random = seededRandom(logs.indexOf(log) + 2);
  const messages = messagesOf(log.program, mix);
  write(join(folder, log.path), '');
  const file = openSync(join(folder, log.path), 'w');
  let written = 0;
  let line = 0;
  let needleLine: number | undefined;
  while (written < bytes) {
    const second = Math.floor((written / bytes) * seconds);
    const iso = new Date(start + second * 1000).toISOString().slice(0, 19);
    const prefix = log.prefix ? `Mar 03 ${iso.slice(11)} ${log.prefix}: ` : '';
    let text = '';
    for (let position = second; position < second + 1; line++) {
      const micros = String(Math.min(Math.floor((position - second) * 1e6) + random(50), 999_999)).padStart(6, '0');
      const at = { iso: `${iso}.${micros}`, klog: `0303 ${iso.slice(11)}.${micros}` };
      if (log.path === needleFile && needleLine === undefined && position > 0.9 * seconds) {
        needleLine = line + 1;
        text += `${prefix}E${at.klog}    2689 kubelet.go:1950] ${needleMessage}\n`;
      } else {
        text += `${prefix}${messages[random(messages.length)]!(at, random)}\n`;
      }
      position = ((written + text.length) / bytes) * seconds;
    }
    writeFileSync(file, text);
    written += text.length;
  }
  closeSync(file);
  return { bytes: written, needleLine };
}

function writeRecords(folder: string): void {
  const timestamp = new Date(start).toISOString().replace('.000', '');
  for (const { path, program } of logs.filter(({ prefix }) => !prefix)) {
    const status = { metadata: { name: program, attempt: 0 }, state: 'CONTAINER_RUNNING', createdAt: timestamp };
    const env = Array.from({ length: 200 }, (_, index) => `SETTING_${index}=value`);
    write(join(folder, path.replace(/log$/, 'inspect')), JSON.stringify({ status, info: { env } }, null, 2));
  }
  const began = { timestamp, phase: 'service start' };
  const ended = { timestamp, phase: 'service end', result: 'success' };
  write(join(folder, 'bootstrap/services/release-image.json'), JSON.stringify([began, ended]));
  write(join(folder, 'bootstrap/services/bootkube.json'), JSON.stringify([began]));
  for (let index = 0; index < 300; index++) {
    write(join(folder, `rendered-assets/openshift/manifests/${index}.yaml`), 'apiVersion: v1\nkind: ConfigMap\n');
  }
}

/** A bootstrap host and three control-plane hosts, with 40 minutes of logs. Give it 1 MB or more. */
export function generateBundle(folder: string, megabytes: number, mix: Mix = 'typical'): Generated {
  const weights = logs.reduce((sum, { weight }) => sum + weight, 0);
  const written = logs.map((log) => writeLog(folder, log, (megabytes * 1e6 * log.weight) / weights, mix));
  writeRecords(folder);
  return {
    folder,
    bytes: written.reduce((sum, { bytes }) => sum + bytes, 0),
    middle: new Date(start + (seconds / 2) * 1000).toISOString().replace('.000', ''),
    needle: { file: needleFile, line: written.find(({ needleLine }) => needleLine)?.needleLine ?? 0 },
  };
}

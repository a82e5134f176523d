/**
 * Downloads a 200 MB archive over loopback with `gather bootstrap` and with `sftp`, from the same OpenSSH server.
 * Needs what the system tests of gathering need.
 */
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { startLab, type Lab } from '../test/system/gather/lab';
import { cli, createWorkstation } from '../test/system/gather/workstation';

const archiveBytes = 200e6;
const rounds = 5;
const allowedRatio = 2;

/** Most of a real bundle is the compressed journal, which random bytes stand in for. */
function makeArchive(lab: Lab): void {
  const { home, tmp } = lab.hosts.bootstrap;
  const journals = join(tmp, 'log-bundle-1/bootstrap/journals');
  mkdirSync(journals, { recursive: true });
  writeFileSync(join(journals, 'journal.log.gz'), randomBytes(archiveBytes));
  execFileSync('tar', ['-cf', join(home, 'ready.tar.gz'), '-I', 'gzip -1', '-C', tmp, 'log-bundle-1']);
  lab.hosts.bootstrap.shell('chown core /home/core/ready.tar.gz');
  lab.hosts.bootstrap.install('installer-gather.sh', 'ln ~/ready.tar.gz ~/log-bundle-$2.tar.gz');
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

async function measure(lab: Lab): Promise<Record<string, number[]>> {
  const { home, dir, env, makeKey, write } = createWorkstation(lab);
  lab.hosts.bootstrap.authorize(makeKey('.ssh/id_ed25519'));
  const knownHosts = write('.ssh/known_hosts', `127.0.0.1 ${lab.hosts.bootstrap.hostKeys.ed25519}\n`);

  /** Seconds from the program's start to its end, and to its first output that matches `mark`. */
  async function time(command: string[], mark?: RegExp): Promise<{ whole: number; marked: number }> {
    const start = performance.now();
    const seconds = (): number => (performance.now() - start) / 1000;
    const child = spawn('nsenter', [...lab.hostNetwork, ...command], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    let [marked, errors] = [NaN, ''];
    child.stderr.on('data', (chunk) => {
      if (mark?.test((errors += chunk)) && Number.isNaN(marked)) marked = seconds();
    });
    const [status] = await once(child, 'close');
    const whole = seconds();
    const file = join(dir, readdirSync(dir)[0] ?? '');
    if (status !== 0 || statSync(file).size < archiveBytes)
      throw new Error(`${command[0]} fetched no archive:\n${errors}`);
    rmSync(file);
    return { whole, marked };
  }

  const sftp = [
    'sftp',
    '-q',
    '-F',
    'none',
    '-i',
    join(home, '.ssh/id_ed25519'),
    '-o',
    `UserKnownHostsFile=${knownHosts}`,
  ];
  const gather = [
    process.execPath,
    cli,
    'gather',
    'bootstrap',
    '--skipAnalysis',
    '--dir',
    dir,
    '--bootstrap',
    '127.0.0.1',
  ];
  const times = { sftp: [] as number[], download: [] as number[], whole: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    times.sftp.push((await time([...sftp, 'core@127.0.0.1:ready.tar.gz', dir])).whole);
    const { whole, marked } = await time(gather, /Checking the archive/);
    times.download.push(marked);
    times.whole.push(whole);
  }
  return times;
}

async function main(): Promise<void> {
  const lab = await startLab();
  try {
    lab.reset();
    makeArchive(lab);
    const times = await measure(lab);
    const ratio = (name: string): number => median(times[name]!) / median(times.sftp!);
    const titles = {
      sftp: 'sftp',
      download: 'gather, from its start to the end of the download',
      whole: 'gather, with checking, cleaning up and writing the bundle',
    };
    console.log(
      `200 MB on loopback, median of ${rounds}; ${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`,
    );
    for (const [name, title] of Object.entries(titles)) {
      console.log(`${title.padEnd(60)}${median(times[name]!).toFixed(2)} s  ${ratio(name).toFixed(2)} x sftp`);
    }
    if (!(ratio('download') <= allowedRatio)) {
      console.log(`The download must take at most ${allowedRatio} times as long as sftp.`);
      process.exitCode = 1;
    }
  } finally {
    await lab.stop();
  }
}

void main();

/** Times dist/cli.js beside ripgrep, lnav, tar and a bare Node, and prints a Markdown table. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command as Program, InvalidArgumentError, Option } from 'commander';
import { analyze, bareNode, catalogueLiterals, lnav, ripgrep, timeline, untar } from './commands';
import { generateBundle, type Generated } from './generate';
import type { Mix } from './lines';
import { measure, requirePrograms, type Command, type Figure } from './measure';

const caseNames = ['folder', 'tenfold', 'matching', 'distinct', 'archive', 'small', 'timeline'] as const;

interface Flags {
  mb: number;
  growthMb: number;
  timelineMb: number;
  runs: number;
  only: (typeof caseNames)[number][];
}

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

const program = new Program('npm run bench --')
  .argument('[path]', 'a bundle of your own, as a folder or a tar archive, in place of generated ones')
  .option('--mb <size>', 'the size of the folder and of the archive when unpacked', count, 500)
  .option('--growth-mb <size>', 'the size that is compared with ten times itself', count, 50)
  .option('--timeline-mb <size>', "the size of the timeline's bundle", count, 100)
  .option('--runs <number>', 'runs of each command, of which the median counts', count, 3)
  .addOption(new Option('--only <cases...>', 'only these cases').choices(caseNames).default(caseNames, 'all'))
  .parse();
const flags = program.opts<Flags>();
const scratch = mkdtempSync(join(tmpdir(), 'triage-bench-'));

function printRow(title: string, ours: Figure, peerName: string, peer: Figure): void {
  const cells = ({ seconds, peakMegabytes }: Figure): string =>
    `${seconds.toFixed(2)} s | ${peakMegabytes.toFixed(0)} MB`;
  console.log(
    `| ${title} | ${cells(ours)} | ${peerName} | ${cells(peer)} | ${(ours.seconds / peer.seconds).toFixed(2)} |`,
  );
}

function compare(title: string, ours: Command, peers: Record<string, Command>): void {
  const [own, ...others] = measure([ours, ...Object.values(peers)], flags.runs, scratch);
  Object.keys(peers).forEach((name, index) => printRow(title, own!, name, others[index]!));
}

/** Removes the bundle afterwards: several at once may not fit in the page cache. */
function withBundle(megabytes: number, mix: Mix, use: (bundle: Generated) => void): void {
  const folder = mkdtempSync(join(scratch, 'bundle-'));
  use(generateBundle(folder, megabytes, mix));
  rmSync(folder, { recursive: true });
}

function compareFolder(title: string, folder: string, needle?: Generated['needle']): void {
  compare(title, analyze(folder, needle), { ripgrep: ripgrep(folder, scratch), lnav: lnav(folder, scratch) });
}

function compareGrowth(title: string, mix: Mix): void {
  const size = flags.growthMb;
  withBundle(size, mix, (small) =>
    withBundle(10 * size, mix, (large) =>
      compare(`${title}, ${10 * size} MB`, analyze(large.folder, large.needle), {
        [`itself on ${size} MB`]: analyze(small.folder, small.needle),
        ripgrep: ripgrep(large.folder, scratch),
      }),
    ),
  );
}

const cases: Record<Flags['only'][number], () => void> = {
  folder: () =>
    withBundle(flags.mb, 'typical', ({ folder, needle }) => compareFolder(`Folder, ${flags.mb} MB`, folder, needle)),
  tenfold: () => compareGrowth('Ten times the size', 'typical'),
  matching: () => compareGrowth('Every line matches', 'matching'),
  distinct: () => compareGrowth('Every error differs', 'distinct'),
  archive: () =>
    withBundle(flags.mb, 'typical', ({ folder, needle }) => {
      const archive = join(scratch, 'log-bundle.tar.gz');
      execFileSync('tar', ['czf', archive, '-C', folder, '.']);
      compare(`.tar.gz, ${flags.mb} MB unpacked`, analyze(archive, needle), { tar: untar(archive, scratch) });
    }),
  small: () =>
    withBundle(1, 'typical', ({ folder, needle }) => {
      const log = join(folder, needle.file);
      const title = `One log, ${Math.round(statSync(log).size / 1000)} kB`;
      compare(title, analyze(log, { ...needle, file: 'kubelet.log' }), { 'bare node': bareNode });
    }),
  timeline: () =>
    withBundle(flags.timelineMb, 'typical', ({ folder, middle }) =>
      compare(`Timeline of 2 minutes in ${flags.timelineMb} MB`, timeline(folder, middle), {
        lnav: lnav(folder, scratch),
      }),
    ),
};

try {
  requirePrograms({ time: 'time', rg: 'ripgrep', lnav: 'lnav', tar: 'tar' });
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}.`);
  console.log(
    `Median of ${flags.runs} runs. ripgrep counts lines with any of ${catalogueLiterals().length} literals.\n`,
  );
  console.log(`| Case | Time | Peak memory | Beside | Its time | Its memory | Ratio |\n${'| --- '.repeat(7)}|`);
  const [path] = program.args;
  if (path === undefined) for (const name of flags.only) cases[name]();
  else if (statSync(path).isDirectory()) compareFolder(path, path);
  else compare(path, analyze(path), { tar: untar(path, scratch) });
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

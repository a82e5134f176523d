import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Command {
  argv: string[];
  /** Throws unless the run did its whole job: a figure for a run that failed would be worthless. */
  verify?: (output: string) => void;
  /** Exit codes other than 0 that mean it did. */
  alsoFine?: number[];
  /** Runs before each run, off the clock. */
  prepare?: () => void;
  env?: Record<string, string>;
}

export interface Figure {
  /** The median of the runs. */
  seconds: number;
  /** The most of any run. */
  peakMegabytes: number;
}

export function requirePrograms(packages: Record<string, string>): void {
  for (const [program, name] of Object.entries(packages)) {
    if (spawnSync(program, ['--help']).error)
      throw new Error(`The benchmark needs ${program}: apt-get install ${name}`);
  }
}

function runOnce({ argv, verify, alsoFine = [], prepare, env }: Command, scratch: string): Figure {
  prepare?.();
  const report = join(scratch, 'time.txt');
  const began = performance.now();
  const run = spawnSync('time', ['--format', '%M', '--output', report, ...argv], {
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
    env: { ...process.env, ...env },
  });
  const seconds = (performance.now() - began) / 1000;
  if (run.status !== 0 && !alsoFine.includes(run.status ?? -1)) {
    throw new Error(`${argv.slice(0, 4).join(' ')} ended with ${run.status ?? run.signal}: ${run.stderr.trim()}`);
  }
  verify?.(run.stdout);
  return { seconds, peakMegabytes: Number(readFileSync(report, 'utf8').trim().split('\n').at(-1)) / 1024 };
}

/** The commands take turns, so that whatever else the machine is doing slows them alike. */
export function measure(commands: Command[], runs: number, scratch: string): Figure[] {
  const rounds = Array.from({ length: runs }, () => commands.map((command) => runOnce(command, scratch)));
  return commands.map((_, index) => {
    const figures = rounds.map((round) => round[index]!);
    return {
      seconds: figures.map(({ seconds }) => seconds).sort((a, b) => a - b)[runs >> 1]!,
      peakMegabytes: Math.max(...figures.map(({ peakMegabytes }) => peakMegabytes)),
    };
  });
}

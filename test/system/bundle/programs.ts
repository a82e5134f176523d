import { execFileSync } from 'node:child_process';

/** Runs a program of the Debian package `from`, and gives its output. */
export function run(from: string, [program, ...args]: string[], cwd?: string): Buffer {
  try {
    const env = {
      ...process.env,
      LC_ALL: 'C.UTF-8',
      TZ: 'UTC',
      PATH: `${process.env.PATH}:/usr/lib/systemd:/lib/systemd`,
    };
    return execFileSync(program, args, { cwd, env, maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new Error(`This test needs ${program}: apt-get install ${from}`);
  }
}

/** Which checks would test a verdict, and in which directory. */
import { dirname, join } from 'node:path';
import { quote } from 'shlex';
import { inInstallDirectory, isNamedLikePacked, type Bundle } from '../bundle';
import type { Analysis } from '../diagnosis';
import { checksFor, type Focus } from './focus';
import { configNames } from './install/config-file';

export interface Confirmation extends Focus {
  dir: string;
  on: string;
  /** Whether a check has been run for it before. */
  again: boolean;
  /** The same for the command line. */
  command: string;
}

/** Nothing unless some check bears on the verdict or lead, and its install directory lies on disk in the input. */
export function confirmationFor({ verdict, waiting, installs }: Analysis, bundle: Bundle): Confirmation | undefined {
  const { rule: on, subject, siteCheck, evidence } = verdict ?? waiting?.lead ?? {};
  if (on === undefined || subject === 'gathering' || checksFor(on).length === 0) return undefined;
  const judged = installs.find((each) => each.judged)?.path ?? '.';
  const names: string[] = [inInstallDirectory.state, configNames.install];
  const config = bundle.files.find(
    ({ path, root }) =>
      !root && names.includes(path.split('/').at(-1)!) && (installs.length === 0 || dirname(path) === judged),
  );
  // A bundle that somebody sent describes their site, not the user's.
  if (!config || bundle.kind === 'archive' || bundle.kind === 'file' || config.path.split('/').some(isNamedLikePacked))
    return undefined;
  const dir = join(bundle.source, dirname(config.path));
  const fromHosts = evidence?.some(({ host }) => host !== undefined) ? ' --ssh' : '';
  const command = `bootstrap-triage check --dir ${quote(dir)} --only ${on}${fromHosts}`;
  return { dir, on, again: siteCheck !== undefined, command };
}

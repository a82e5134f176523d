import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../bundle';
import { printable } from '../logs';
import { commands } from './commands';
import { exitCodes } from './exit-codes';
import { guardOutput } from './standard-output';

const program = new Command('bootstrap-triage')
  .description('Names the root cause of a failed OpenShift or OKD install from its logs.')
  .version(version)
  .exitOverride();
for (const add of commands) add(program);

guardOutput();

// Left to find the arguments itself, commander miscounts them in an editor's Electron that runs as Node.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : exitCodes.couldNotRun;
    return;
  }
  console.error(error instanceof InputError ? `bootstrap-triage: ${printable(error.message)}` : error);
  process.exitCode = exitCodes.couldNotRun;
});

import { fstatSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError, openBundle, openStream, type Bundle } from '../bundle';
import { printable } from '../logs';
import type { AddCommand } from './commands';
import { exitCodes } from './exit-codes';
import { meansStandardOutput, readerGone } from './standard-output';

function checkStandardOutput({ kind, files }: Bundle): void {
  if (kind !== 'file' && process.stdout.isTTY) {
    throw new InputError('The copy is a gzip tar, which a terminal cannot show. Send it to a file or a pipe.');
  }
  const output = fstatSync(process.stdout.fd);
  const isOutput = (path: string): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.ino === output.ino && stats.dev === output.dev;
  };
  if (output.isFile() && files.some(({ inPlace, onDisk }) => inPlace && onDisk && isOutput(onDisk.path))) {
    throw new InputError('Standard output goes into the original, which is never changed. Choose another file.');
  }
}

async function redact(path: string, { output, standIns }: { output: string; standIns?: boolean }): Promise<void> {
  const { describeRedaction, redactBundle } = await import('../report');
  const opened = await (path === '-' ? openStream('stdin', process.stdin) : openBundle(path));
  try {
    if (meansStandardOutput(output)) {
      checkStandardOutput(opened.bundle);
      const redaction = await redactBundle(opened.bundle, 'standard output', { standIns, stream: process.stdout });
      process.stderr.write(describeRedaction(redaction));
    } else {
      const redaction = await redactBundle(opened.bundle, output, { standIns });
      process.stdout.write(`Wrote ${printable(output)}\n\n${describeRedaction(redaction)}`);
    }
  } catch (error) {
    if (!readerGone.aborted) throw error;
    // The copy is not whole, which the reader that left need not be told.
    process.exitCode = exitCodes.couldNotRun;
  } finally {
    await opened.close();
  }
}

function addRedact(program: Command): void {
  program
    .command('redact')
    .description('write a copy of the logs without their secrets, to attach to a ticket')
    .argument('<path>', 'a bundle, an install directory or one log; - for standard input')
    .requiredOption(
      '-o, --output <file>',
      'the new file: a .tar.gz, or for one log any name for plain text; - for standard output',
    )
    .option('--stand-ins', 'also replace domains, host names and addresses, consistently')
    .action(redact);
}

export const redactCommands: AddCommand[] = [addRedact];

import type { Command } from 'commander';
import { openBundle, openStream } from '../bundle';
import { printable } from '../logs';
import type { AddCommand } from './commands';

function addRedact(program: Command): void {
  program
    .command('redact')
    .description('write a copy of the logs without their secrets, to attach to a ticket')
    .argument('<path>', 'a bundle, an install directory or one log; - for standard input')
    .requiredOption('-o, --output <file>', 'the new file: a .tar.gz, or for one log any name for plain text')
    .option('--stand-ins', 'also replace domains, host names and addresses, consistently')
    .action(async (path: string, { output, standIns }: { output: string; standIns?: boolean }) => {
      const { describeRedaction, redactBundle } = await import('../report');
      const opened = await (path === '-' ? openStream('stdin', process.stdin) : openBundle(path));
      try {
        const redaction = await redactBundle(opened.bundle, output, { standIns });
        process.stdout.write(`Wrote ${printable(output)}\n\n${describeRedaction(redaction)}`);
      } finally {
        await opened.close();
      }
    });
}

export const redactCommands: AddCommand[] = [addRedact];

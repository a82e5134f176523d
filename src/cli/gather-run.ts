import { InputError } from '../bundle';
import {
  describeHosts,
  describePlan,
  gather,
  GatherFailure,
  type GatherResult,
  planGathering,
  type Trouble,
  troublesOf,
} from '../gather';
import { printable } from '../logs';
import { exitCodes } from './exit-codes';
import { createTerminal, paragraph, type Terminal, withFlags } from './gather-terminal';
import { withAnalysis } from './input';
import { printAnalysis, shareable } from './print';

export interface GatherFlags {
  dir: string;
  bootstrap?: string;
  master?: string[];
  host?: string[];
  key?: string[];
  user?: string;
  port?: string;
  jump?: string;
  acceptNewHostKey?: boolean;
  skipAnalysis?: boolean;
  rules?: string[];
}

function table(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd())
    .join('\n');
}

function explained(
  { messages, nextStep }: Omit<Trouble, 'lostHost'>,
  indent: string,
  stream: NodeJS.WriteStream,
): string {
  const happened = messages.map((message) => paragraph(message, indent, stream));
  return [...happened, paragraph(`Next: ${withFlags(nextStep)}`, `${indent}  `, stream)].join('\n');
}

function printResult(result: GatherResult, bundle: string): void {
  const { stdout } = process;
  const troubles = troublesOf(result);
  const section = (title: string, items: string[]): string[] =>
    items.length > 0 ? [`${title}\n${items.join('\n')}`] : [];
  const about = (lostHost: boolean): string[] =>
    troubles.filter((trouble) => trouble.lostHost === lostHost).map((trouble) => explained(trouble, '  ', stdout));
  const parts = [
    `Wrote ${bundle}\n${table(describeHosts(result))}`,
    ...section('Why hosts are missing:', about(true)),
    ...section('What else went wrong:', about(false)),
    ...section(
      'The bundle lacks:',
      result.lacks.map((lack) => paragraph(withFlags(lack), '  ', stdout)),
    ),
  ];
  stdout.write(`\n${parts.join('\n\n')}\n`);
}

/** The first Ctrl-C cancels and keeps what has come; the second ends the program at once. */
async function cancellable<T>(cancel: AbortController, terminal: Terminal, work: () => Promise<T>): Promise<T> {
  const interrupt = (): void => (cancel.signal.aborted ? process.exit(exitCodes.couldNotRun) : cancel.abort());
  cancel.signal.addEventListener('abort', () =>
    terminal.say('Cancelling and cleaning up. Ctrl-C again quits at once.'),
  );
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work();
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

/** Resolves to the bundle's path, or to nothing once it has said why there is none. */
async function gatherBundle(
  kind: 'bootstrap' | 'agent',
  flags: GatherFlags,
  cancel: AbortController,
): Promise<string | undefined> {
  const terminal = createTerminal(cancel);
  try {
    const { dir, bootstrap, user, port, jump, acceptNewHostKey } = flags;
    const plan = await planGathering({
      kind,
      dir,
      bootstrap,
      masters: flags.master,
      agents: flags.host,
      keys: flags.key,
      user,
      port,
      jump,
    });
    terminal.say(`Gathering from\n${table(describePlan(plan))}`);
    plan.notes.forEach(terminal.note);
    const result = await cancellable(cancel, terminal, () =>
      gather(plan, { ui: terminal, signal: cancel.signal, acceptNewHostKey }),
    );
    if (result.bundle) printResult(result, result.bundle);
    else
      terminal.say(
        [
          '\nNo bundle was written.',
          ...troublesOf(result).map((trouble) => explained(trouble, '  ', process.stderr)),
        ].join('\n'),
      );
    return result.bundle;
  } catch (error) {
    if (!(error instanceof GatherFailure)) throw error;
    terminal.say(
      explained({ messages: [`bootstrap-triage: ${error.message}`], nextStep: error.nextStep }, '', process.stderr),
    );
    return undefined;
  }
}

export async function runGather(kind: 'bootstrap' | 'agent', flags: GatherFlags): Promise<void> {
  const cancel = new AbortController();
  const bundle = await gatherBundle(kind, flags, cancel);
  if (!bundle) process.exitCode = exitCodes.couldNotRun;
  if (!bundle || flags.skipAnalysis || cancel.signal.aborted) return;
  process.stdout.write('\n');
  try {
    printAnalysis(await withAnalysis(bundle, { rules: flags.rules }, shareable));
  } catch (error) {
    // The exit code tells only whether there is a bundle.
    if (!(error instanceof InputError)) throw error;
    console.error(`bootstrap-triage: ${printable(error.message)}`);
  }
}

import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  describeHosts,
  describePlan,
  gather,
  GatherFailure,
  type GatherPlan,
  type GatherResult,
  type Interaction,
  troublesOf,
} from '../../gather';
import { redactText } from '../../report';
import { confirm, inert } from '../notices';
import { chooseDirectory } from './answers';
import { withRowNames } from './fields';
import { review } from './review';

let channel: vscode.OutputChannel | undefined;

function interaction(
  log: vscode.OutputChannel,
  progress: vscode.Progress<{ message: string }>,
  token: vscode.CancellationToken,
): Interaction {
  const steps = new Set<string>();
  return {
    acceptHostKey: async ({ title, detail, changed }) => {
      // For a changed key, Enter must not be the yes.
      const [yes, no] = [
        { title: changed ? 'Trust the New Key Once' : 'Accept Key' },
        { title: 'Stop', isCloseAffordance: true },
      ];
      const buttons = changed ? [{ title: 'Do Not Connect' }, yes, no] : [yes, no];
      return (await vscode.window.showWarningMessage(title, { modal: true, detail }, ...buttons)) === yes;
    },
    passphrase: async (keyFile, wrongBefore) =>
      vscode.window.showInputBox(
        {
          title: `Passphrase for ${keyFile}`,
          prompt: `${wrongBefore ? 'That was not it. ' : ''}It is used for this gathering only, and is not stored.`,
          password: true,
          ignoreFocusOut: true,
        },
        token,
      ),
    progress: ({ step, detail }) => {
      if (!steps.has(step)) log.appendLine(`${step} ...`);
      steps.add(step);
      progress.report({ message: inert(detail ? `${step}: ${detail}` : step) });
    },
    output: (host, line) => log.appendLine(`  ${host} | ${redactText(line)}`),
    note: (text) => log.appendLine(`Note: ${withRowNames(text)}`),
  };
}

function gatherWithProgress(plan: GatherPlan, log: vscode.OutputChannel): Thenable<GatherResult> {
  const options = { location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const cancel = new AbortController();
    const ui = interaction(log, progress, token);
    token.onCancellationRequested(() => {
      log.appendLine('Cancelling and cleaning up ...');
      cancel.abort();
    });
    plan.notes.forEach(ui.note);
    return gather(plan, { ui, signal: cancel.signal });
  });
}

/** Does not wait for the user, so that the command is over when the work is. */
function notify(show: typeof vscode.window.showErrorMessage, text: string, log: vscode.OutputChannel): void {
  const [again, details] = ['Gather Again…', 'Show Details'];
  void show(inert(text), again, details).then((choice) => {
    if (choice === again) void vscode.commands.executeCommand('bootstrapTriage.gather');
    if (choice === details) log.show();
  });
}

function report(result: GatherResult, log: vscode.OutputChannel): void {
  const troubles = troublesOf(result);
  const explained = troubles.map(({ messages, nextStep }) => withRowNames(`${messages[0]} ${nextStep}`));
  const lacks = result.lacks.map(withRowNames);
  const lines = [
    result.bundle ? `\nWrote ${result.bundle}` : '\nNo bundle was written.',
    ...describeHosts(result).map(([role, name, outcome]) => `  ${role} ${name}: ${outcome}`),
    ...troubles.map(({ messages, nextStep }) => `${messages.join('\n')}\n  Next: ${withRowNames(nextStep)}`),
    ...(lacks.length > 0 ? ['The bundle lacks:', ...lacks.map((lack) => `  ${lack}`)] : []),
  ];
  log.appendLine(lines.join('\n'));

  if (!result.bundle) {
    const wasCancelled = result.hosts.some((host) => host.failure?.kind === 'cancelled');
    if (!wasCancelled) notify(vscode.window.showErrorMessage, `No logs were gathered. ${explained[0]}`, log);
    return;
  }
  const missing = result.hosts.filter((host) => host.collected === 'nothing');
  const name = basename(result.bundle);
  if (missing.length > 0) {
    const count = `${result.hosts.length - missing.length} of ${result.hosts.length} hosts`;
    notify(vscode.window.showWarningMessage, `Gathered from ${count}. ${explained[0]}`, log);
  } else if (explained.length + lacks.length > 0) {
    const why = explained[0] ?? `It lacks: ${lacks[0]}`;
    notify(vscode.window.showInformationMessage, `Saved ${name}. ${why}`, log);
  } else {
    confirm(`Saved ${name}`);
  }
}

export async function askAndGather(
  context: vscode.ExtensionContext,
  openBundle: (path: string) => Promise<void>,
): Promise<void> {
  const dir = await chooseDirectory(context);
  const plan = dir === undefined ? undefined : await review(context, dir);
  if (!plan) return;
  if (!channel) context.subscriptions.push((channel = vscode.window.createOutputChannel('Bootstrap Triage: Gather')));
  const log = channel;
  log.replace(['Gathering from', ...describePlan(plan).map((row) => `  ${row.join(' ')}`), ''].join('\n'));
  log.show(true);
  try {
    const result = await gatherWithProgress(plan, log);
    report(result, log);
    if (result.bundle) await openBundle(result.bundle);
  } catch (error) {
    if (!(error instanceof GatherFailure)) throw error;
    const text = withRowNames(`${error.message} ${error.nextStep}`);
    log.appendLine(text);
    notify(vscode.window.showErrorMessage, text, log);
  }
}

import { window } from 'vscode';
import { printable } from '../logs';

/** A notification turns `[label](command:…)` into a link, and ours hold names from logs and archives. */
export function inert(message: string): string {
  return printable(message).replaceAll('](', '] (');
}

export function showError<Choice extends string>(message: string, ...choices: Choice[]): Thenable<Choice | undefined> {
  return window.showErrorMessage(inert(message), ...choices);
}

export function showInformation<Choice extends string>(
  message: string,
  ...choices: Choice[]
): Thenable<Choice | undefined> {
  return window.showInformationMessage(inert(message), ...choices);
}

/** Confirms a small act without a notification. */
export function confirm(message: string): void {
  window.setStatusBarMessage(`$(check) ${message}`, 4000);
}

export function report(error: unknown): void {
  void showError(error instanceof Error ? error.message : String(error));
}

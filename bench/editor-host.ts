/** The part of bench/editor.ts that runs in the extension host. Its moments are epoch milliseconds. */
import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { commands, Uri, window } from 'vscode';
import { bundleNodes, run as runCommand } from '../test/system/editor/host/editor';

export interface Plan {
  folder: string;
  /** A small log, whose last line has a hover. */
  smallLog: string;
  rounds: number;
  results: string;
}

export interface Round {
  openedAt: number;
  /** Of the verdict's timeline, and of the window after it. */
  timelineSeconds: number;
  nextWindowSeconds: number;
  /** Milliseconds for each hover: during the analysis, and after it. */
  hovers: { busy: number[]; idle: number[] };
}

async function timeHovers(goOn: (done: number) => boolean): Promise<number[]> {
  const { document } = window.activeTextEditor!;
  const position = document.lineAt(document.lineCount - 2).range.start;
  const times = [];
  while (goOn(times.length)) {
    const began = performance.now();
    const hovers = await commands.executeCommand<unknown[]>('vscode.executeHoverProvider', document.uri, position);
    times.push(performance.now() - began);
    assert.ok(hovers.length > 0, 'The line had no hover.');
    await setTimeout(50);
  }
  return times;
}

async function round({ folder, smallLog }: Plan, isFirst: boolean): Promise<Round> {
  // The first round starts the language server, so there is nothing to hover yet.
  if (!isFirst) {
    await runCommand('open', smallLog);
    await window.showTextDocument(Uri.file(smallLog));
  }
  await setTimeout(2000);
  let isBusy = true;
  const openedAt = Date.now();
  const opening = runCommand('open', folder).then(() => (isBusy = false));
  const busy = isFirst ? [] : await timeHovers(() => isBusy);
  await opening;
  // The first timeline is asked for at once, and later ones after the time it takes to read a verdict.
  if (!isFirst) await setTimeout(3000);
  const idle = isFirst ? [] : await timeHovers((done) => done < 20);

  const began = performance.now();
  await runCommand('showTimeline', folder);
  const timelineSeconds = (performance.now() - began) / 1000;
  assert.match(window.activeTextEditor!.document.getText(), /2 min around/);

  // The editor goes on colouring the first one for some seconds.
  await setTimeout(8000);
  const { uri } = window.activeTextEditor!.document;
  const moved = performance.now();
  await runCommand('showLater');
  const nextWindowSeconds = (performance.now() - moved) / 1000;
  assert.notEqual(window.activeTextEditor!.document.uri.toString(), uri.toString());

  await setTimeout(1000);
  for (const node of bundleNodes()) await runCommand('close', node);
  return { openedAt, timelineSeconds, nextWindowSeconds, hovers: { busy, idle } };
}

export async function run(): Promise<void> {
  const plan = JSON.parse(process.env.BENCH_PLAN!) as Plan;
  const rounds: Round[] = [];
  let error: string | undefined;
  try {
    await commands.executeCommand('bootstrapTriage.bundles.focus');
    await setTimeout(5000);
    while (rounds.length <= plan.rounds) rounds.push(await round(plan, rounds.length === 0));
  } catch (failure) {
    error = (failure as Error).stack;
  }
  writeFileSync(`${plan.results}.part`, JSON.stringify({ rounds, error }));
  renameSync(`${plan.results}.part`, plan.results);
  // The window closes when this returns, and the page has figures to give.
  await new Promise(() => undefined);
}

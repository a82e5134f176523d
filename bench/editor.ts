/**
 * Times a large bundle in a real editor, beside the command line, and prints a Markdown table. The editor, its
 * browser and the analysis share the machine. Usage: `npm run bench:editor -- [megabytes] [rounds]`.
 */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { retry } from '../test/system/editor/retry';
import { buildForHost, projectRoot, startWorkbench } from '../test/system/editor/workbench';
import type { Plan, Round } from './editor-host';
import { generateBundle } from './generate';

const [megabytes = 100, rounds = 3] = process.argv.slice(2).map(Number);

/** Runs in the page, and notes each moment at which a host of the large bundle, or its verdict, comes into view. */
const watchTree = `{
  const signs = { tree: /192\\.0\\.2\\.1\\d/, verdict: /^large.*? confidence/s };
  const present = {};
  window.seen = { tree: [], verdict: [] };
  new MutationObserver(() => {
    const rows = [...document.querySelectorAll('.sidebar .monaco-list-row')];
    const text = rows.sort((a, b) => a.dataset.index - b.dataset.index).slice(0, 12).map((row) => row.textContent);
    const now = { tree: signs.tree.test(text.join()), verdict: signs.verdict.test(text.slice(0, 3).join()) };
    for (const name in now) if (now[name] && !present[name]) seen[name].push(Date.now());
    Object.assign(present, now);
  }).observe(document.querySelector('.part.sidebar'), { childList: true, subtree: true, characterData: true });
}`;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

function commandLineSeconds(...words: string[]): number {
  const times = Array.from({ length: rounds }, () => {
    const began = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [join(projectRoot, 'dist/cli.js'), ...words], {
      maxBuffer: 2 ** 29,
    });
    if (status !== 0 && status !== 1) throw new Error(String(stderr));
    return (performance.now() - began) / 1000;
  });
  return quantile(times, 0.5);
}

async function inEditor(scratch: string, plan: Plan): Promise<{ rounds: Round[]; seen: Record<string, number[]> }> {
  const folder = join(scratch, 'workspace');
  mkdirSync(folder);
  const extensionTests = await buildForHost(join(__dirname, 'editor-host.ts'));
  const workbench = await startWorkbench({ folder, extensionTests, env: { BENCH_PLAN: JSON.stringify(plan) } });
  try {
    await workbench.page.evaluate(watchTree);
    const results = await retry(() => JSON.parse(readFileSync(plan.results, 'utf8')), 600_000);
    if (results.error) throw new Error(results.error);
    return { rounds: results.rounds, seen: await workbench.page.evaluate('window.seen') };
  } finally {
    await workbench.stop();
  }
}

async function main(scratch: string): Promise<void> {
  const { folder } = generateBundle(join(scratch, 'large'), megabytes);
  const smallLog = join(scratch, '.openshift_install.log');
  writeFileSync(smallLog, 'level=fatal msg=write /tmp/a: no space left on device\n');
  const measured = await inEditor(scratch, { folder, smallLog, rounds, results: join(scratch, 'results.json') });

  const [first, ...later] = measured.rounds as [Round, ...Round[]];
  const until =
    (name: string) =>
    ({ openedAt }: Round) =>
      (measured.seen[name]!.find((at) => at >= openedAt)! - openedAt) / 1000;
  const seconds = (value: number): string => `${value.toFixed(2)} s`;
  const row = (title: string, figure: (round: Round) => number, peer = ''): void =>
    console.log(`| ${title} | ${seconds(figure(first))} | ${seconds(quantile(later.map(figure), 0.5))} | ${peer} |`);
  const hovers = (when: 'busy' | 'idle'): string => {
    const times = later.flatMap((round) => round.hovers[when]);
    const [median, high, worst] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(0));
    return `median ${median} ms, 95% within ${high} ms, worst ${worst} ms (${times.length} hovers)`;
  };

  console.log(
    `${megabytes} MB on ${availableParallelism()} cores of ${cpus()[0]?.model}; medians of ${rounds} rounds\n`,
  );
  console.log('| In the editor | First bundle of a window | Later ones | Command line |\n| --- | --- | --- | --- |');
  row('Tree', until('tree'));
  row('Verdict', until('verdict'), seconds(commandLineSeconds('analyze', folder)));
  row(
    "The verdict's two-minute timeline",
    (round) => round.timelineSeconds,
    `${seconds(commandLineSeconds('timeline', folder))} with its analysis`,
  );
  row('The next two minutes', (round) => round.nextWindowSeconds);
  console.log('\nThe first timeline is asked for at once, and later ones some seconds after the verdict.');
  console.log(`Hovers during the analysis: ${hovers('busy')}\nHovers after it: ${hovers('idle')}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'editor-bench-'));
void main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));

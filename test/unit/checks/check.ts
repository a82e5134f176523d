import assert from 'node:assert/strict';
import { openBundle, readLines } from '../../../src/bundle';
import { analyze } from '../../../src/diagnosis';
import { builtInCatalogue } from '../../../src/rules';
import { under, writeTree, type Tree } from '../../fixtures/archives';

export interface Expected {
  /** `role rule` of every finding that only a check can report. */
  state?: string[];
  verdict?: string | null;
  outcome?: string;
  /** Of the verdict. */
  title?: RegExp;
  explanation?: RegExp;
  /** `file:line text` of the verdict's first lines of evidence. */
  evidence?: RegExp[];
  /** The phases that are known to be through. */
  finished?: string;
  problems?: string[];
}

const stateRules = new Set(builtInCatalogue().rules.flatMap((rule) => (rule.match.length > 0 ? [] : rule.id)));

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A time on the day of the install. The bundle is gathered at 11:00. */
export const at = (clock: string): string => `2026-03-03T${clock}:00Z`;

export const journalLine = (clock: string, text: string): string => `Tue 2026-03-03 ${clock}:00 UTC host ${text}\n`;

/** Analyses a bundle made of these files. Whatever is expected, all evidence must quote its line and all texts be filled. */
export async function check(tree: Tree, expected: Expected): Promise<void> {
  const base = { 'gather-record.json': json({ version: 1, gatheredAt: at('11:00'), hosts: [] }) };
  const own = Object.keys(tree).some((path) => /^(agent-gather|log-bundle|cluster_metadata)/.test(path));
  const opened = await openBundle(writeTree(own ? tree : under('log-bundle', { ...base, ...tree })));
  try {
    const { bundle } = opened;
    const { findings, verdict, outcome, phases, problems } = await analyze(bundle);
    const ofState = findings.filter(({ rule }) => stateRules.has(rule));
    for (const { title, explanation, evidence } of ofState) {
      assert.doesNotMatch(`${title} ${explanation}`, /<[a-z]+>(?!\.<)|\{\w+\}|undefined|NaN/);
      for (const { file: path, line, text } of evidence) {
        const file = bundle.files.find((each) => each.path === path);
        if (file && text) assert.equal((await readLines(file, line, 1))[0]?.trim(), text.trim());
      }
    }
    if (expected.state)
      assert.deepEqual(ofState.map(({ role, rule }) => `${role} ${rule}`).sort(), expected.state.toSorted());
    if (expected.verdict !== undefined) assert.equal(verdict?.rule ?? null, expected.verdict);
    if (expected.outcome) assert.equal(outcome, expected.outcome);
    if (expected.title) assert.match(verdict.title, expected.title);
    if (expected.explanation) assert.match(verdict.explanation, expected.explanation);
    for (const [index, pattern] of (expected.evidence ?? []).entries()) {
      const { file, line, text } = verdict.evidence[index];
      assert.match(`${file}:${line} ${text}`, pattern);
    }
    if (expected.finished) assert.equal(phases.findLast(({ state }) => state === 'finished')?.phase, expected.finished);
    if (expected.problems)
      assert.deepEqual(
        problems.map(({ file }) => file.split('/').at(-1)),
        expected.problems,
      );
  } finally {
    await opened.close();
  }
}

export function cases(table: Record<string, [Tree, Expected]>): void {
  for (const [title, [tree, expected]] of Object.entries(table)) it(title, () => check(tree, expected));
}

export function installConfig(lines: string[]): Tree {
  const manifest = [
    'apiVersion: v1',
    'kind: ConfigMap',
    'data:',
    '  install-config: |',
    ...lines.map((line) => `    ${line}`),
  ];
  return { 'rendered-assets/openshift/manifests/cluster-config.yaml': `${manifest.join('\n')}\n` };
}

export function resource(name: string, items: unknown[]): Tree {
  return { [`resources/${name}.json`]: json({ apiVersion: 'v1', items, kind: 'List' }) };
}

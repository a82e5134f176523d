/** The command line and its peers, each with a check that it did the work. */
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Analysis } from '../src/diagnosis';
import { builtInCatalogue, shortestLiteral } from '../src/rules';
import type { Generated } from './generate';
import type { Command } from './measure';

const cli = [process.execPath, join(__dirname, '../dist/cli.js')];

export function analyze(path: string, needle?: Generated['needle']): Command {
  return {
    argv: [...cli, 'analyze', path, '--json'],
    alsoFine: [1],
    verify(output) {
      const places = (JSON.parse(output) as Analysis).findings.flatMap(({ evidence }) => evidence);
      const found = !needle || places.some(({ file, line }) => file === needle.file && line === needle.line);
      assert.ok(found, `The analysis missed the full disk at ${needle?.file}:${needle?.line}.`);
    },
  };
}

export function timeline(path: string, around: string): Command {
  return {
    argv: [...cli, 'timeline', path, '--around', around, '--window', '2m'],
    verify: (output) => assert.ok(output.split('\n').length > 100, 'The timeline is nearly empty.'),
  };
}

/** One group of fragments from each way that a rule can match: the least that has to be searched for. */
export function catalogueLiterals(): string[] {
  const { rules, faults, markers } = builtInCatalogue();
  const groups = [...rules, ...faults, ...markers].flatMap(({ match }) =>
    match.map(({ any, all }) => any ?? all?.[0] ?? []),
  );
  return [...new Set(groups.flat().filter((literal) => literal.length >= shortestLiteral))];
}

/** ripgrep only counts the lines that hold a literal, and is spared ignoring case. */
export function ripgrep(path: string, scratch: string): Command {
  const literals = join(scratch, 'literals.txt');
  writeFileSync(literals, catalogueLiterals().join('\n'));
  const flags = ['--no-config', '--no-ignore', '--hidden', '--count', '--fixed-strings'];
  return { argv: ['rg', ...flags, '--file', literals, path], alsoFine: [1] };
}

/** lnav indexes the logs and prints nothing. */
export function lnav(folder: string, scratch: string): Command {
  const logs = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.logs?(\.gz)?$/.test(path),
  );
  return {
    argv: ['lnav', '-n', '-N', '-q', '-c', ':goto 100%', ...logs.map((path) => join(folder, path))],
    env: { HOME: scratch, XDG_CONFIG_HOME: scratch, TMPDIR: scratch },
  };
}

export function untar(archive: string, scratch: string): Command {
  const into = join(scratch, 'unpacked');
  return {
    argv: ['tar', 'xf', archive, '-C', into],
    prepare() {
      rmSync(into, { recursive: true, force: true });
      mkdirSync(into);
    },
  };
}

export const bareNode: Command = { argv: [process.execPath, '--eval', ''] };

import type { DocumentLink } from 'vscode-languageserver';
import type { Bundle } from '../../bundle';
import { printable } from '../../logs';

/** A container's id in a line. Columns count from 0, and `end` is exclusive. */
export interface ContainerMention {
  start: number;
  end: number;
  /** The path of the container's log in the bundle. */
  log: string;
  title: string;
}

interface KnownRun {
  id: string;
  log: string;
  title: string;
}

/** podman shortens ids to 12 digits, crictl to 13 and conmon to 20. */
const shortestId = 12;
const id = /(?<![\da-z]|sha256:)[\da-f]{12,64}(?![\da-z])/g;
const maxLinks = 10_000;

const runsByBundle = new WeakMap<Bundle, Map<string, KnownRun[]>>();

function runsByShortId(bundle: Bundle): Map<string, KnownRun[]> {
  let runs = runsByBundle.get(bundle);
  if (runs) return runs;
  runs = new Map();
  for (const host of bundle.hosts) {
    for (const container of host.containers) {
      for (const { id, log, state, exitCode } of container.runs) {
        if (log === undefined) continue;
        const result = state === 'exited' && exitCode !== undefined ? `, exited with code ${exitCode}` : '';
        const title = printable(`Log of ${container.name} on ${host.name}${result}`);
        const short = id.slice(0, shortestId);
        runs.set(short, [...(runs.get(short) ?? []), { id, log, title }]);
      }
    }
  }
  runsByBundle.set(bundle, runs);
  return runs;
}

function mentionsIn(text: string, runs: Map<string, KnownRun[]>): ContainerMention[] {
  return [...text.matchAll(id)].flatMap(({ 0: digits, index }) => {
    // A file's name may hold less of the id than the line does. Of two gatherings, the later has the longer log.
    const run = runs
      .get(digits.slice(0, shortestId))
      ?.findLast((known) => known.id.startsWith(digits) || digits.startsWith(known.id));
    return run ? [{ start: index, end: index + digits.length, log: run.log, title: run.title }] : [];
  });
}

/** The container whose id, whole or shortened, is at a column of a line, if the bundle has its log. */
export function containerAt(text: string, column: number, bundle: Bundle): ContainerMention | undefined {
  return mentionsIn(text, runsByShortId(bundle)).find(({ start, end }) => start <= column && column <= end);
}

/** A link for each id of a container whose log the bundle has, other than the document's own. */
export function containerLinks(
  lines: string[],
  bundle: Bundle,
  uriOf: (path: string) => string,
  ownPath?: string,
): DocumentLink[] {
  const runs = runsByShortId(bundle);
  const links: DocumentLink[] = [];
  for (let line = 0; runs.size > 0 && line < lines.length && links.length < maxLinks; line++) {
    for (const { start, end, log, title } of mentionsIn(lines[line] ?? '', runs)) {
      if (log === ownPath) continue;
      const range = { start: { line, character: start }, end: { line, character: end } };
      links.push({ range, target: uriOf(log), tooltip: title });
    }
  }
  return links;
}

import type { FoldingRange } from 'vscode-languageserver';
import { parseLine, repeatKey, type LogLine } from '../../logs';

/** The editor's own limit. Past it, the editor drops ranges from the end; we keep the longest. */
const maxRanges = 5000;
const leastLines = 3;
/** A retry loop often logs a few lines in turn, and bootkube logs each of them twice. */
const longestCycle = 8;

const traceStart = /^(?:panic: |fatal error: |goroutine \d+ \[|Traceback \(most recent call last\):|Call Trace:)/;
const traceLine =
  /^(?:$|\s|goroutine \d+ \[|created by |panic[(:]|\[signal |\[originally from |\.\.\.additional frames|[\w./*()[\]{}%·-]{1,500}\([^()]{0,500}\)$)/;
const pythonException = /^[\w.]{1,200}(?:Error|Exception|Timeout|Failure|Failed)\b/;
const requestTrace = /^Trace\[\d+\]: /;

type Stretch = [first: number, last: number];

/** Stack traces, the API server's request traces, and the lines without a prefix that continue an entry. */
function traces(parts: LogLine[]): Stretch[] {
  const found: Stretch[] = [];
  for (let first = 0; first < parts.length; first++) {
    const head = parts[first];
    if (!head) break;
    const isStack = traceStart.test(head.message);
    const request = requestTrace.exec(head.message)?.[0];
    const continues = ({ message, formats }: LogLine): boolean => {
      if (isStack)
        return traceLine.test(message) || (head.message.startsWith('Trace') && pythonException.test(message));
      if (request !== undefined) return message.startsWith(request);
      if (head.formats.length === 0) return false;
      // In a journal, each line of a klog value has the journal's prefix.
      const inValue = head.message.endsWith('=<') && /^(?:\t| {4}| >)/.test(message);
      return inValue || (formats.length === 0 && !message.startsWith('-- ') && !traceStart.test(message));
    };
    let last = first;
    for (let next = parts[last + 1]; next && continues(next); next = parts[last + 1]) last++;
    const end = last;
    while (last > first && parts[last]?.message === '') last--;
    if (last - first + 1 >= leastLines) found.push([first, last]);
    first = end;
  }
  return found;
}

/** Runs in which one line, or a few lines in turn, come three times or more. */
function repeats(keys: (string | undefined)[]): Stretch[] {
  const found: Stretch[] = [];
  for (let first = 0; first < keys.length; first++) {
    let last = first;
    for (let cycle = 1; cycle <= longestCycle && keys[first] !== undefined; cycle++) {
      let next = first + cycle;
      while (keys[next] !== undefined && keys[next] === keys[next - cycle]) next++;
      if (next - first >= cycle * leastLines) last = Math.max(last, next - 1);
    }
    if (last > first) found.push([first, last]);
    first = last;
  }
  return found;
}

/** Stack traces, entries of several lines and runs of repeats. They never overlap. */
export function foldingRanges(lines: string[]): FoldingRange[] {
  const parts = lines.map((text) => parseLine(text));
  const inTraces = traces(parts);
  const keys: (string | undefined)[] = parts.map(({ message }) => (message ? repeatKey(message) : undefined));
  for (const [first, last] of inTraces) keys.fill(undefined, first, last + 1);
  return [...inTraces, ...repeats(keys)]
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
    .slice(0, maxRanges)
    .sort((a, b) => a[0] - b[0])
    .map(([startLine, endLine]) => ({ startLine, endLine }));
}

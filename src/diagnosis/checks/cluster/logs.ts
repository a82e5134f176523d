/** The logs that a must-gather has of a pod, and the last words of one that died. */
import type { BundleFile, Quote } from '../../../bundle';
import { isErrorLine, parseLine } from '../../../logs';
import { thresholds } from '../../judge/thresholds';
import { lastLines, quoteLate } from '../log-ends';
import type { Survey } from './survey';

interface Wanted {
  pod?: string;
  container?: string;
}

export function logsOf(
  { context }: Survey,
  { pod, container }: Wanted,
  run: 'current' | 'previous' = 'current',
): BundleFile[] {
  return context.files.filter(
    (file) =>
      file.pod !== undefined &&
      // The folder of one namespace may have been renamed.
      file.pod.endsWith(pod ? `/${pod}` : '') &&
      file.container === (container ?? file.container) &&
      !file.empty &&
      file.onDisk !== undefined &&
      // `previous.insecure.log` is what was got when the kubelet's certificate was refused.
      file.path.includes(`/logs/${run}.`),
  );
}

/** A Go program that dies prints the stacks of all its goroutines after its reason. */
const stackBytes = 512 * 1024;
const stackLine =
  /^(?:goroutine \d+ |created by |\s+\/|\s+at |\[signal |exit status \d+$|[\w./*()%-]+(?:\[\.\.\.\])?[\w.]*\((?:0x|\{|\.\.\.|\)).*\)?$|[\w./@+!-]+\.go:\d+(?: \+0x\w+)?(?: \w+=0x\w+)*\s*$)/;
const dying = /^(?:panic|fatal error|fatal|error): /i;
const linesSearched = 30;

/** Of the end of a log, as a container's status keeps it: the line that it died with, or the last ones, last first. */
export function lastWordsIn(end: string): string[] {
  const spoken = end
    .split('\n')
    .filter((text) => text.trim() !== '' && !stackLine.test(text))
    .reverse();
  const fatal = spoken.find((text) => parseLine(text).level === 'fatal' || dying.test(text));
  return fatal ? [fatal] : spoken.slice(0, 3);
}

/** The errors that a log ends on, the most telling first; or, where it has none, its last line. */
export async function lastWords({ context }: Survey, file: BundleFile): Promise<Quote[]> {
  const spoken = lastLines(file, stackBytes)
    .map((late) => ({ late, text: late.text.replace(/^\d{4}-\d\d-\d\dT\S+ /, '') }))
    .filter(({ text }) => text.trim() !== '' && !stackLine.test(text))
    .slice(0, linesSearched)
    .map(({ late, text }) => ({ late, text, parts: parseLine(late.text, context.bundle.time) }));
  const end = spoken[0]?.parts.time ?? NaN;
  const recent = spoken.filter(({ parts }) => !(end - (parts.time ?? NaN) > thresholds.reasonTime));
  const fatal = recent.find(({ parts, text }) => parts.level === 'fatal' || dying.test(text));
  const errors = fatal ? [fatal] : recent.filter(({ parts }) => isErrorLine(parts)).slice(0, 2);
  return Promise.all(
    (errors.length > 0 ? errors : spoken.slice(0, 1)).map(({ late }) => quoteLate(context, file, late)),
  );
}

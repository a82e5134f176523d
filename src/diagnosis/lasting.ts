/** Whether a sighting was still going on when its log ended. */
import { isErrorLine } from '../logs';
import { namesIn, plainText, type Fault, type Phase } from '../rules';
import type { Sighting } from './sightings';
import { duration, messageOf } from './spots';
import type { Stretch } from './stretches';

const minute = 60_000;

/** The kubelet's back-off grows to five minutes, so a retried error is not over before a longer silence. */
const longestRetry = 6 * minute;
const shortestSilence = 2 * minute;

/** How long an error that is normal while waiting can be normal. The installer's own limits where it has them. */
const patience: Partial<Record<Phase, number>> = { api: 20, 'control-plane': 30, operators: 40, infrastructure: 15 };

/** The last time in the logs of each host. */
export function hostEndTimes(stretches: Stretch[]): Map<string | undefined, number> {
  const times = new Map<string | undefined, number>();
  for (const { file, endTime } of stretches) {
    if (file.host !== undefined && endTime !== undefined)
      times.set(file.host, Math.max(endTime, times.get(file.host) ?? endTime));
  }
  return times;
}

/** A sentence on how long before the end the sighting stopped; undefined when it lasted. */
export function stoppedEarly(sighting: Sighting, hostEnds: Map<string | undefined, number>): string | undefined {
  const { stretch, step, first, last, count, rule } = sighting;
  if (!stretch) return undefined;
  // The installer repeats a status only when it changes, so its last word stands however old it is.
  if (step?.failure && last.line >= step.failure.line - 3) return undefined;

  // A container's log ends when the container does, so its host says when the logs end.
  const hostEnd = stretch.file.kind === 'container-log' ? hostEnds.get(stretch.file.host) : undefined;
  const end = step?.failure?.time ?? hostEnd ?? stretch.endTime;
  if (end === undefined || last.time === undefined) {
    const endLine = step?.failure?.line ?? stretch.section.lastLine;
    return endLine - last.line > 100 ? `It stopped ${endLine - last.line} lines before the end.` : undefined;
  }
  const interval = count > 1 ? (last.time - (first.time ?? last.time)) / (count - 1) : 0;
  const silence = rule.transient ? Math.min(longestRetry, Math.max(shortestSilence, 3 * interval)) : longestRetry;
  return end - last.time > silence ? `It stopped ${duration(end - last.time)} before the end.` : undefined;
}

/** It is normal while waiting, and a long log has it only in its last moments: something was just being restarted. */
export function isMomentary({ rule, stretch, first, last, byInstaller }: Sighting): boolean {
  if (!rule.transient || byInstaller || !stretch || first.line - stretch.section.firstLine < 100) return false;
  return (last.time ?? Infinity) - (first.time ?? 0) < shortestSilence;
}

const ladder: Fault['reached'][] = ['name', 'connection', 'handshake', 'certificate', 'answer'];

/** The same call later failed further along, so this obstacle is gone: a refused connection proves that the name resolves. */
export function isOvertaken(sighting: Sighting, others: Sighting[]): boolean {
  const { fault, activity, stretch, last } = sighting;
  if (!fault?.reached || !activity || !stretch) return false;
  const target = (each: Sighting): string | undefined => namesIn(undefined, messageOf(each.last)).host;
  return others.some(
    (other) =>
      other.stretch === stretch &&
      other.activity === activity &&
      ladder.indexOf(other.fault?.reached) > ladder.indexOf(fault.reached) &&
      other.first.line > last.line &&
      target(other) === target(sighting),
  );
}

/** A unit that does one job retried a call, and then ended well. */
export function endedWell({ stretch, fault, last }: Sighting): boolean {
  if (stretch?.file.kind !== 'journal' || !fault?.reached) return false;
  const report = stretch.ending.findLast(
    ({ parts }) => parts.source === 'systemd' && !parts.message.includes('Consumed'),
  );
  return report !== undefined && report.line > last.line && report.parts.message.startsWith('Finished ');
}

/** Whether the install visibly moved on after the sighting's last line. */
export function progressFollows({ stretch, last, rule }: Sighting): boolean {
  if (!stretch) return false;
  const moved = stretch.marks.some(
    ({ marker, last: at }) => marker.signal === 'progress' && at.line >= last.line + (rule.transient ? 0 : 1),
  );
  return moved || (rule.transient === true && operatorListShrinks(stretch));
}

function operatorListShrinks({ ending, marks }: Stretch): boolean {
  if (!marks.some(({ marker }) => marker.id === 'cluster-status')) return false;
  const unready = ending.flatMap(({ text }) => {
    const list =
      /(?:initialize: |\* )(?:Some cluster operators are still updating: |Cluster operators? )((?:[\w-]+, )*[\w-]+)/.exec(
        plainText(text),
      );
    return list ? [list[1]!.split(', ').length] : [];
  });
  const latest = unready.at(-1) ?? 0;
  return (unready.findLast((size) => size !== latest) ?? 0) > latest;
}

/** Whether it is among the very last lines of its log. A plain status line has to repeat before it means anything. */
export function endsLog({ stretch, last, count, fault, rule }: Sighting): boolean {
  const level = last.parts.level ?? (rule.generic && rule.kind === 'symptom' ? 'info' : undefined);
  const isStatus = level === 'info' && !fault && !isErrorLine({ ...last.parts, level: undefined });
  if (stretch && isStatus && count < 3) return false;
  return !stretch || last.line >= (stretch.ending.at(-8)?.line ?? 0);
}

/** Whether it went on for longer than its phase may take. */
export function outlasted({ first, last }: Sighting, phase: Phase): boolean {
  return (last.time ?? 0) - (first.time ?? Infinity) >= (patience[phase] ?? 10) * minute;
}

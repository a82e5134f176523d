/** What a bundle shows about clocks that disagree. Lines are never moved: the size of the error is seldom exact. */
import { gatherRecordName, readJson, type Bundle, type GatherRecord } from '../bundle';
import { parseLine, printable } from '../logs';
import { formatDuration, parseDuration } from './durations';
import type { IndexedLog } from './time-index';
import type { ClockWarning } from './timeline-data';

/** Less than this does not change the order in which a reader sees events. */
const leastSeconds = 2;
/** Hosts are gathered one after another, and one that does not answer holds up the rest. */
const longestGatherSeconds = 20 * 60;
const gatherOverlapSeconds = 60;

const step = /System clock was stepped by (-?\d+(?:\.\d+)?) seconds/;
const drift = /"clock-drift":"([\d.hms]+)"|clock difference against peer \w+ is too high \[([\d.hms]+)/;

/** chrony's steps and etcd's reports: the largest of each kind for each host. */
function reportedErrors(bundle: Bundle, logs: IndexedLog[]): ClockWarning[] {
  const largest = new Map<string, ClockWarning & { seconds: number }>();
  for (const log of logs) {
    for (const { line, text } of log.clockRemarks) {
      const parts = parseLine(text, bundle.time);
      const host = log.host ?? parts.host ?? log.file.path;
      const stepped = Number(step.exec(text)?.[1]);
      const seconds = Math.abs(stepped) || (parseDuration(drift.exec(text)?.slice(1).join('') ?? '') ?? 0);
      const key = `${host} ${stepped ? 'step' : 'drift'}`;
      if (seconds < leastSeconds || seconds <= (largest.get(key)?.seconds ?? 0)) continue;
      const size = formatDuration(seconds);
      const when = parts.time === undefined ? '' : ` at ${new Date(parts.time).toISOString().slice(11, 19)}`;
      const message = stepped
        ? `The clock of ${host} was set ${stepped > 0 ? 'forward' : 'back'} by ${size}${when}: ` +
          `its lines from before that appear too ${stepped > 0 ? 'early' : 'late'}.`
        : `etcd on ${host} found its clock ${size} apart from another member's${when}.`;
      largest.set(key, { host, message, seconds, source: { file: log.file.path, line } });
    }
  }
  return [...largest.values()].map(({ host, message, source }) => ({ host, message, source }));
}

async function recordedGatherTime(bundle: Bundle, root: string): Promise<number> {
  const file = bundle.files.find(({ path }) => path === [root, gatherRecordName].filter(Boolean).join('/'));
  const read = file && (await readJson(file));
  return read && 'value' in read ? Date.parse((read.value as Partial<GatherRecord> | null)?.gatheredAt ?? '') : NaN;
}

/**
 * Gathering logs in to each host, which logs that. So each whole journal ends at the time of its gathering by that
 * host's clock: the bootstrap host's first, the others' soon after. A unit's journal can end at any time.
 */
async function gatheringErrors(bundle: Bundle, logs: IndexedLog[], root: string): Promise<ClockWarning[]> {
  const ends = logs.flatMap(({ file, host, last }) => {
    const whole = file.kind === 'whole-journal' && file.root === root && host !== undefined && last;
    if (!whole || bundle.problems.some((problem) => problem.file === file.path)) return [];
    const role = bundle.hosts.find(({ id }) => id === file.host)?.role;
    return [{ host, role, time: last.time, source: { file: file.path, line: last.line } }];
  });
  const first = ends.find(({ role }) => role === 'bootstrap');
  const gatheredAt = await recordedGatherTime(bundle, root);
  const reference = first ?? ends[0];

  return ends.flatMap(({ host, time, source }) => {
    const againstWorkstation = host === reference?.host;
    const ahead = (time - (againstWorkstation ? gatheredAt : (reference?.time ?? NaN))) / 1000;
    const earliest = first && !againstWorkstation ? -gatherOverlapSeconds : -longestGatherSeconds;
    if (!(ahead < earliest || ahead > longestGatherSeconds)) return [];
    const other = againstWorkstation ? 'the machine that gathered the logs' : reference?.host;
    const message =
      `The clock of ${host} seems about ${formatDuration(Math.abs(ahead))} ${ahead > 0 ? 'ahead of' : 'behind'} ` +
      `that of ${other}, going by when its journal was gathered.`;
    return [{ host, message, source }];
  });
}

export async function clockWarnings(bundle: Bundle, logs: IndexedLog[]): Promise<ClockWarning[]> {
  // The hosts of an assisted install each send their logs in their own time.
  const roots = bundle.roots.filter(({ layout }) => layout === 'bootstrap');
  const gathered = await Promise.all(roots.map(({ path }) => gatheringErrors(bundle, logs, path)));
  return [...gathered.flat(), ...reportedErrors(bundle, logs)].map((warning) => ({
    ...warning,
    message: printable(warning.message),
  }));
}

/**
 * Gathering logs in to each host, which logs that. So each whole journal ends at the time of its gathering by that
 * host's own clock, and the ends can be compared. A unit's journal can end at any time.
 */
import type { Bundle, BundleFile, Host } from '../../bundle';
import { duration } from '../../words';
import { minute } from '../judge/thresholds';
import type { Check, Observation } from './check';
import { firstTimed, lastLines, quoteLate, type LateLine } from './log-ends';

/** Hosts are gathered one after another, and one that does not answer holds up the rest. */
const longestGather = 20 * minute;
/** The bootstrap host's journal is taken first, give or take this much. */
const overlap = 2 * minute;

/** Without it the journal was saved in some other way, and ends whenever its host last had something to say. */
const login = /\b(?:sshd|sudo|session-\d+\.scope)\b/;

export interface JournalEnd {
  host: Host;
  file: BundleFile;
  last: LateLine & { time: number };
}

export interface ClockOffset extends JournalEnd {
  /** In milliseconds, roughly; negative when the host is behind. */
  ahead: number;
  /** Whose clock it is compared with. Absent for that of the machine that gathered the logs. */
  against?: JournalEnd;
}

function journalEnds(bundle: Bundle, files: BundleFile[], root: string): JournalEnd[] {
  return files.flatMap((file) => {
    const host = file.kind === 'whole-journal' && file.root === root && bundle.hosts.find(({ id }) => id === file.host);
    // A journal that was cut short ends early.
    if (!host || file.onDisk === undefined || bundle.problems.some((problem) => problem.file === file.path)) return [];
    const lines = lastLines(file);
    const last = lines.some(({ text }) => login.test(text)) && firstTimed(lines, bundle.time);
    return last ? { host, file, last } : [];
  });
}

/** The hosts whose clocks are further off than gathering can account for. Reads only the end of each journal. */
export function clockOffsets(bundle: Bundle, files = bundle.files): ClockOffset[] {
  // The hosts of an assisted install each send their logs in their own time.
  return bundle.roots
    .filter(({ layout }) => layout === 'bootstrap')
    .flatMap(({ path, gatheredAt }) => {
      const ends = journalEnds(bundle, files, path);
      const bootstrap = ends.find(({ host }) => host.role === 'bootstrap');
      const reference = bootstrap ?? ends[0];
      // Only a gather record gives the time with its zone.
      const recorded = files.some(({ kind, root }) => kind === 'gather-record' && root === path);
      return ends.flatMap((end): ClockOffset[] => {
        const against = end === reference ? undefined : reference;
        const ahead = end.last.time - (against?.last.time ?? (recorded ? gatheredAt : undefined) ?? end.last.time);
        const earliest = against && bootstrap ? -overlap : -longestGather;
        return ahead < earliest || ahead > longestGather ? [{ ...end, ahead, against }] : [];
      });
    });
}

export const clocks: Check = (context) =>
  Promise.all(
    clockOffsets(context.bundle, context.files).map(async (offset): Promise<Observation> => {
      const { host, ahead, against } = offset;
      const ends = against ? [offset, against] : [offset];
      return {
        rule: 'clock/hosts-disagree',
        quotes: await Promise.all(ends.map(({ file, last }) => quoteLate(context, file, last))),
        names: {
          node: host.name,
          offset: `${duration(ahead)} ${ahead > 0 ? 'ahead of' : 'behind'}`,
          other: against?.host.name ?? 'the machine that gathered the logs',
        },
      };
    }),
  );

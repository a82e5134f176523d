/** Cuts files into parts that can be scanned side by side, and joins the results. */
import type { Matcher } from '../matcher';
import { scanPart, type Part, type Place } from './chunks';
import { tallyKey, type FileScan, type ScanRequest, type Section, type Tally } from './results';
import { joinStreaks } from './streak';
import { readTail } from './tail';
import { maxPastedBytes, scanWrapped } from './wrapped';

const partBytes = 16 * 1024 * 1024;
/** The installer's last words can be followed by a long list of conditions. */
const endings = { step: { bytes: 32 * 1024, lines: 60 }, log: { bytes: 8 * 1024, lines: 16 } };

export interface PartScan extends FileScan {
  place?: Place;
}

/** Where the scan of a file that may grow has stopped. */
export interface Stop {
  /** What was asked for, other than the size. */
  asked: string;
  /** The parts before the one that it stopped in, joined. */
  before: FileScan[];
  /** The start of that part. */
  start: number;
  place: Place;
}

function askedBy(request: ScanRequest): string {
  return JSON.stringify({ ...request, size: undefined });
}

/** One file's scan: the parts that are left to read, and how their results make the file's. */
export interface Plan {
  parts: Part[];
  join(results: PartScan[]): FileScan;
}

/** The cuts depend on the size alone, so the result is the same on any number of cores, and however the file grew. */
export function planOf({ bookmark, ...request }: ScanRequest): Plan {
  const asked = bookmark ? askedBy(request) : '';
  const left = bookmark?.stop;
  const stop = left?.asked === asked && left.place.offset <= request.size ? left : undefined;
  // Scanning changes the counts, so a scan that is cancelled must leave none behind.
  if (bookmark) bookmark.stop = undefined;
  const first = stop?.start ?? 0;
  const count = request.hasSteps ? 1 : Math.max(1, Math.ceil((request.size - first) / partBytes));
  const parts = Array.from({ length: count }, (_, index): Part => {
    const start = first + index * partBytes;
    const end = index === count - 1 ? request.size : start + partBytes;
    return { request, start, end, from: index === 0 ? stop?.place : undefined, keepsPlace: bookmark !== undefined };
  });
  return {
    parts,
    join(results) {
      const scans = results.map(({ sections, problem }): FileScan => (problem ? { sections, problem } : { sections }));
      const earlier = stop?.before ?? [];
      const scan = joinParts([...earlier, ...scans]);
      const last = results.findIndex(({ place }) => place);
      if (bookmark && last >= 0 && !scan.problem) {
        const before = last === 0 ? earlier : [joinParts([...earlier, ...scans.slice(0, last)])];
        bookmark.stop = { asked, before, start: parts[last]!.start, place: results[last]!.place! };
      }
      return scan;
    },
  };
}

/** A file that cannot be read is a problem, not an error. */
export async function scanOnePart(matcher: Matcher, part: Part, signal?: AbortSignal): Promise<PartScan> {
  const { request } = part;
  try {
    const pasted = request.mayBeWrapped && request.size <= maxPastedBytes;
    const scan = pasted ? { sections: scanWrapped(matcher, request) } : await scanPart(matcher, part, signal);
    for (const section of part.end === request.size ? scan.sections : []) {
      const whole = request.hasSteps ? section : { ...section, start: 0 };
      const { bytes, lines } = request.hasSteps ? endings.step : endings.log;
      // A paste whose lines were rejoined has its ending, and so has a step that was over at an earlier scan.
      section.ending = (section.ending.length > 0 ? section.ending : readTail(request.onDisk, whole, bytes)).slice(
        -lines,
      );
    }
    return scan;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    return { sections: [], problem: `could not be read (${String((error as NodeJS.ErrnoException).code)})` };
  }
}

/** `parts` are those of one file, in order. */
function joinParts(parts: FileScan[]): FileScan {
  const broken = parts.find(({ problem }) => problem);
  if (broken || parts.length === 1) return broken ?? parts[0]!;

  const tallies = new Map<string, Tally>();
  let joined: Section = { firstLine: 1, lastLine: 0, start: 0, end: 0, tallies: [], ending: [] };
  for (const section of parts.flatMap(({ sections }) => sections)) {
    const before = joined.lastLine;
    const moved = <T extends { line: number }>(hit: T): T => ({ ...hit, line: hit.line + before });
    for (const tally of section.tallies) {
      const earlier = tallies.get(tallyKey(tally));
      tallies.set(tallyKey(tally), {
        ...tally,
        count: tally.count + (earlier?.count ?? 0),
        streak: joinStreaks(earlier?.streak, tally.streak),
        first: earlier?.first ?? moved(tally.first),
        last: moved(tally.last),
      });
    }
    joined = { ...joined, lastLine: before + section.lastLine, end: section.end, ending: section.ending.map(moved) };
  }
  return { sections: [{ ...joined, tallies: [...tallies.values()] }] };
}

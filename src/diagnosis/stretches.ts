/** Scans the logs, and gives each stretch of them with its markers and times worked out. */
import type { Bundle, BundleFile, Problem } from '../bundle';
import { labelsOf, scanFiles } from '../rules';
import type { Catalogue, FileScan, Marker, Phase, ScanOptions, ScanRequest, Section } from '../rules';
import type { ScanCache } from './cache';
import { isInstallers, spotOf, type Spot } from './spots';

export interface Mark {
  marker: Omit<Marker, 'match'> & Partial<Pick<Marker, 'match'>>;
  instance?: string;
  first: Spot;
  last: Spot;
  byInstaller: boolean;
}

/** A whole log or, in the installer's output, one step. */
export interface Stretch {
  file: BundleFile;
  section: Section;
  /** The file is the installer's output, or has some. */
  inInstallerLog: boolean;
  opens?: Phase | 'run';
  opener?: Spot;
  marks: Mark[];
  /** Its last lines. */
  ending: Spot[];
  endTime?: number;
}

export interface Reading extends ScanOptions {
  bundle: Bundle;
  catalogue: Catalogue;
  cache: ScanCache;
}

const maxPastedFiles = 20;

export function requestFor(bundle: Bundle, file: BundleFile): ScanRequest {
  const { kind, unit } = file;
  return {
    path: file.textPath!,
    size: file.size,
    labels: labelsOf(bundle, file),
    hasSteps: kind === 'installer-log' || (kind === 'log' && file.host === undefined),
    hasEchoes: unit === 'bootkube' || kind === 'whole-journal' || kind === 'log',
    // Gathering wraps nothing, and what it makes has far more files than anyone puts together by hand.
    mayBeWrapped: kind !== 'whole-journal' && (file.host === undefined || bundle.files.length <= maxPastedFiles),
  };
}

export async function readStretches(reading: Reading, logs: BundleFile[], problems: Problem[]): Promise<Stretch[]> {
  const { bundle, catalogue, cache } = reading;
  const scans = await cache.rememberAll<FileScan>(logs, 'scan', (files) => {
    const requests = files.map((file) => requestFor(bundle, file));
    return scanFiles(catalogue, requests, reading);
  });
  const markers = new Map(catalogue.markers.map((marker) => [marker.id, marker]));

  return logs.flatMap((file, index) => {
    const { sections, problem } = scans[index]!;
    if (problem) problems.push({ file: file.path, message: problem });
    const inInstallerLog = file.kind === 'installer-log' || sections.some(({ opener }) => opener);
    return sections.map((section): Stretch => {
      const marks = section.tallies
        .filter(({ kind }) => kind === 'marker')
        .map(({ id, instance, first, last }): Mark => {
          const marker = markers.get(id) ?? { id };
          const spots = { first: spotOf(bundle, file, first), last: spotOf(bundle, file, last) };
          return { marker, instance, ...spots, byInstaller: isInstallers(spots.last, inInstallerLog) };
        });
      const opener = marks.find(({ marker }) => marker.id === section.opener);
      const ending = section.ending.map((hit) => spotOf(bundle, file, hit));
      const endTime = ending.findLast(({ time }) => time !== undefined)?.time;
      return {
        file,
        section,
        inInstallerLog,
        opens: opener?.marker.opens,
        opener: opener?.first,
        marks,
        ending,
        endTime,
      };
    });
  });
}

/** The first line of the stretch that gives this signal. */
export function signalled({ marks }: Stretch, signal: Marker['signal']): Spot | undefined {
  return marks
    .filter(({ marker }) => marker.signal === signal)
    .map(({ first }) => first)
    .sort((a, b) => a.line - b.line)[0];
}

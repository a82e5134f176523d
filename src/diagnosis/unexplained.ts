/** The errors that no rule explains and that were still there when their log ended. */
import { groupBy } from '../bundle';
import { isErrorLine } from '../logs';
import { fragmentsOf, labelsOf, matcherFor, plainText, readTail, scanFiles, shapeOf, shortestLiteral } from '../rules';
import type { Catalogue, FileScan } from '../rules';
import type { UnexplainedError } from './analysis';
import { countOnce, distinctEvidence, hostsAndTimes } from './findings';
import { spotOf, type Spot } from './spots';
import { requestFor, type Reading, type Stretch } from './stretches';

const tailBytes = 96 * 1024;
const tailMilliseconds = 10 * 60_000;
const maxShapes = 12;

interface Group {
  stretch: Stretch;
  shape: string;
  count: number;
  first: Spot;
  last: Spot;
}

/** The ends of the logs give the shapes. Only those are then counted in the whole files, so memory stays flat. */
export async function unexplainedErrors(reading: Reading, stretches: Stretch[]): Promise<UnexplainedError[]> {
  const atEnds: Group[] = [];
  for (const stretch of stretches.filter(({ file }) => file.kind !== 'gather-log')) {
    const what = `unexplained ${stretch.section.start}`;
    const groups = await reading.cache.remember(stretch.file, what, () =>
      Promise.resolve(groupsAtEnd(reading, stretch)),
    );
    // Copies, because counting in the whole files changes them and the cache keeps the originals.
    atEnds.push(...groups.map((group) => ({ ...group, stretch })));
  }
  const byShape = groupBy(atEnds, ({ shape }) => shape);
  const fatal = (groups: Group[]): number => Number(groups.some(({ last }) => last.parts.level === 'fatal'));
  const total = (groups: Group[]): number => countOnce(groups.map(({ last, count }) => ({ file: last.file, count })));
  const leading = (lists: Group[][]): Group[][] => lists.sort((a, b) => fatal(b) - fatal(a) || total(b) - total(a));
  const chosen = leading([...byShape.values()]).slice(0, maxShapes);
  await countInWholeFiles(reading, chosen.flat());

  return leading(chosen).map((groups) => ({
    shape: groups[0]!.shape,
    count: total(groups),
    ...hostsAndTimes(reading.bundle, groups),
    evidence: distinctEvidence(reading.bundle, [...groups.map(({ last }) => last), groups[0]!.first]).slice(0, 5),
  }));
}

function groupsAtEnd({ bundle, catalogue }: Reading, stretch: Stretch): Group[] {
  const { file, section, endTime = 0 } = stretch;
  const labels = labelsOf(bundle, file);
  const groups = new Map<string, Group>();
  for (const hit of readTail(file.textPath!, section, tailBytes)) {
    const spot = spotOf(bundle, file, hit);
    if (!isErrorLine(spot.parts)) continue;
    const { best } = matcherFor(catalogue).match(hit.text, labels);
    // A rule that only says "this failed" leaves the rest of the line unexplained.
    if (best && !(best.rule.kind === 'symptom' && best.rule.generic && spot.parts.level === 'fatal')) continue;
    const shape = shapeOf(plainText(spot.parts.message));
    if (!/[a-z]{3}/i.test(shape)) continue;
    const known = groups.get(shape);
    groups.set(shape, { stretch, shape, count: (known?.count ?? 0) + 1, first: known?.first ?? spot, last: spot });
  }
  return [...groups.values()].filter(({ last }) => endTime - (last.time ?? endTime) <= tailMilliseconds);
}

/** Scans for the shapes as if they were markers, which also counts a line that bootkube logged twice once. */
async function countInWholeFiles(reading: Reading, groups: Group[]): Promise<void> {
  const searchable = (shape: string): boolean =>
    fragmentsOf(shape).some((run) => !run.includes("'") && run.length >= shortestLiteral);
  const shapes = [...new Set(groups.map(({ shape }) => shape))].filter(searchable).sort();
  const markers = shapes.map((shape) => ({ id: shape, match: [{ all: fragmentsOf(shape).slice(0, 6) }] }));
  const catalogue: Catalogue = { rules: [], activities: [], faults: [], markers };
  // A step of the installer is short, and its file also holds other attempts.
  const countable = groups.filter(({ stretch, shape }) => !stretch.inInstallerLog && shapes.includes(shape));
  const files = [...new Set(countable.map(({ stretch }) => stretch.file))];
  const scans = await reading.cache.rememberAll<FileScan>(files, `shapes ${shapes.join('\n')}`, (missing) => {
    const requests = missing.map((file) => ({
      ...requestFor(reading.bundle, file),
      hasSteps: false,
      mayBeWrapped: false,
    }));
    return scanFiles(catalogue, requests, { ...reading, onProgress: undefined });
  });
  for (const group of countable) {
    const { file } = group.stretch;
    const tally = scans[files.indexOf(file)]!.sections[0]?.tallies.find(({ id }) => id === group.shape);
    if (tally) Object.assign(group, { count: tally.count, first: spotOf(reading.bundle, file, tally.first) });
  }
}

import { isTurnOver, nextTurn, type Bundle } from '../../bundle';
import { printable } from '../../logs';
import { indexLogs, type Timeline, type TimelineLine } from '../../timeline';
import { learnBundleSecrets } from '../copy/secret-files';
import { lookUp } from './look-up';
import { mark } from './secret';
import { readSources } from './sources';
import { addLandmarks } from './surroundings';
import { blankOut, findSecrets, within } from './text';

/**
 * As `withoutSecrets`. A timeline shows only a part of each line, and mixes, folds and filters the lines of many
 * files, so each is judged where it stands in its own file.
 */
export async function timelineWithoutSecrets(
  timeline: Timeline,
  bundle: Bundle,
  signal?: AbortSignal,
): Promise<Timeline> {
  const known = await learnBundleSecrets(bundle, signal);
  const quoting = timeline.lines.filter(({ offset }) => offset !== undefined);
  await lookUp(
    quoting.map(({ text, offset }) => text.slice(offset)),
    bundle,
    known,
    signal,
  );
  for (const { file, blocks } of (await indexLogs(bundle, signal)).logs)
    addLandmarks(
      file,
      blocks.map(({ firstLine, from }) => ({ line: firstLine, start: from })),
    );
  const sources = await readSources(
    quoting.flatMap(({ source }) => source ?? []),
    bundle,
    known,
    signal,
  );

  const redact = (line: TimelineLine): string => {
    const { text, offset, source: location } = line;
    if (offset === undefined || !location?.range) return blankOut(text, findSecrets(text, { known }));
    const source = sources(location);
    if (!source) return text.slice(0, offset) + mark;
    const { start, end } = location.range;
    const secrets = within(source.secrets, location.range);
    if (secrets.length === 0) return text;
    const isCut = end < source.text.length && text.endsWith(' …');
    return text.slice(0, offset) + printable(blankOut(source.text.slice(start, end), secrets)) + (isCut ? ' …' : '');
  };
  const lines: TimelineLine[] = [];
  for (const line of timeline.lines) {
    const text = redact(line);
    lines.push(text === line.text ? line : { ...line, text });
    if (isTurnOver()) await nextTurn(signal);
  }
  return { ...timeline, lines };
}

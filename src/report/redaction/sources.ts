/** What the bundle shows about the lines that an output quotes. */
import { groupBy, pace, type Bundle, type BundleFile, type DiskText, type Location, type Quote } from '../../bundle';
import type { Stretch } from '../../logs';
import type { KnownSecrets } from './known';
import { skipUnreadable } from './look-up';
import { passagesOf, placeLines, placeQuote, type Passage } from './surroundings';
import { findKnown, findSecrets, merge, within } from './text';

/** A line as it was saved, and the secrets on it. */
export interface SourceLine {
  text: string;
  secrets: Stretch[];
}

/** Nothing for a line that is too long to check, or can no longer be read. */
export type Sources = (location: Location) => SourceLine | undefined;

/** Counting the lines of a larger file would be felt beside the time that its analysis takes. */
const countedBytes = 8 * 1024 * 1024;

async function* passagesAt(
  locations: (Location | Quote)[],
  file: BundleFile,
  onDisk: DiskText,
  signal?: AbortSignal,
): AsyncGenerator<Passage> {
  const toCount: number[] = [];
  for (const location of new Map(locations.map((one) => [one.line, one])).values()) {
    const placed = file.size > countedBytes && 'text' in location && (await placeQuote(file, onDisk, location, signal));
    if (placed) yield* passagesOf(onDisk, [placed]);
    else if (location.line >= 1) toCount.push(location.line);
  }
  if (toCount.length > 0)
    yield* passagesOf(
      onDisk,
      await placeLines(
        file,
        onDisk,
        toCount.sort((a, b) => a - b),
        signal,
      ),
    );
}

/** Also adds the secrets on and around the lines to `known`. */
export async function readSources(
  locations: (Location | Quote)[],
  bundle: Bundle,
  known: KnownSecrets,
  signal?: AbortSignal,
): Promise<Sources> {
  const wanted = groupBy(locations, ({ file }) => file);
  const found = new Map<string, Map<number, SourceLine & { knownThen: number }>>();
  for (const file of bundle.files) {
    const own = wanted.get(file.path);
    if (!own || file.onDisk === undefined) continue;
    const lines = new Map<number, SourceLine & { knownThen: number }>();
    found.set(file.path, lines);
    try {
      for await (const { text, chosen } of passagesAt(own, file, file.onDisk, signal)) {
        const knownThen = known.size;
        const secrets = findSecrets(text, { known, onSecret: (value, kind) => known.learn(value, kind) });
        for (const place of chosen)
          lines.set(place.line, {
            text: text.slice(place.start, place.end),
            secrets: within(secrets, place),
            knownThen,
          });
        await pace(signal);
      }
    } catch (error) {
      skipUnreadable(error);
    }
  }
  return ({ file, line }) => {
    const source = found.get(file)?.get(line);
    if (!source || source.knownThen === known.size) return source;
    return { text: source.text, secrets: merge([...source.secrets, ...findKnown(source.text, known)]) };
  };
}

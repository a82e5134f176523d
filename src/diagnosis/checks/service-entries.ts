/** The records that the bootstrap host's scripts keep of their own stages, in `services/<unit>.json`. */
import { readJson, textAt, type BundleFile, type Quote } from '../../bundle';
import { minute, thresholds } from '../judge/thresholds';
import type { CheckContext } from './check';
import { ageOf, timeOf } from './gathering';

export interface ServiceEntry {
  /** Such as `stage start` or `service end`. */
  phase: string;
  /** The stage or command; absent on entries about the whole service. */
  stage?: string;
  result?: string;
  /** The unit's last three journal lines. */
  errorMessage?: string;
  time?: number;
  quote(): Quote;
}

export interface ServiceRecord {
  file: BundleFile;
  unit: string;
  entries: ServiceEntry[];
}

async function readEntries(file: BundleFile, zoneMinutes: number): Promise<ServiceEntry[] | 'no list'> {
  const document = await readJson(file);
  if ('problem' in document) return [];
  if (!Array.isArray(document.value)) return 'no list';
  return document.value.flatMap((entry: unknown, index) => {
    const phase = textAt(entry, 'phase');
    if (phase === undefined) return [];
    // The script writes the host's local time and appends a Z.
    const written = timeOf(textAt(entry, 'timestamp'));
    const telling = ['errorMessage', 'stage', 'result'].find((field) => textAt(entry, field)) ?? 'phase';
    return {
      phase,
      stage: textAt(entry, 'stage') ?? textAt(entry, 'preCommand') ?? textAt(entry, 'postCommand'),
      result: textAt(entry, 'result'),
      errorMessage: textAt(entry, 'errorMessage'),
      time: written && written - zoneMinutes * minute,
      quote: () => document.quote([index, telling]),
    };
  });
}

/** A record that cannot be read has no entries. */
export function serviceRecords(context: CheckContext): Promise<ServiceRecord[]> {
  const { zoneMinutes } = context.bundle.time;
  const files = context.files.filter(({ kind, onDisk }) => kind === 'service-record' && onDisk !== undefined);
  return Promise.all(
    files.map(async (file) => {
      const read = await context.remember(file, `entries in zone ${zoneMinutes}`, () => readEntries(file, zoneMinutes));
      if (read === 'no list') context.problem(file, 'It is not a list of service record entries.');
      return { file, unit: file.unit ?? '', entries: read === 'no list' ? [] : read };
    }),
  );
}

/** The entry that shows that the unit's last run ended well. */
export function successOf({ entries }: ServiceRecord): ServiceEntry | undefined {
  const last = entries.at(-1);
  return last?.result === 'success' && ['service end', 'post-command end'].includes(last.phase) ? last : undefined;
}

/** Whether the bundle was gathered so soon after the first boot that a healthy cluster would still be taking shape. */
export async function gatheredEarly(context: CheckContext): Promise<boolean> {
  const ages = (await serviceRecords(context)).flatMap(
    ({ file, entries }) => ageOf(context, file, entries[0]?.time) ?? [],
  );
  const age = Math.max(...ages);
  return age > 0 && age < thresholds.newCluster;
}

/** What the installation service last knew of the cluster and its hosts: agent-gather's tables, or `cluster_metadata.json`. */
import { listAt, readJson, readLines, textAt, valueAt, type BundleFile, type Quote } from '../../bundle';
import type { Phase } from '../../rules';
import type { Achievement, Check, Observation } from './check';
import { filesNamed } from './gathering';

interface Status {
  /** Absent for the cluster itself. */
  host?: string;
  status: string;
  info: string;
  /** JSON: lists of `{ id, status, message }` by group. */
  validations: string;
  quote(field: 'status' | 'status_info' | 'validations_info'): Quote;
}

/** psql's table of id, status_info, status and validations_info. A cell with several lines goes on in rows with no id. */
async function readTable(file: BundleFile): Promise<Status[]> {
  return (await readLines(file, 1, 5000)).flatMap((text, index) => {
    const cells = text.split('|');
    const [id = '', info = '', status = ''] = cells.map((cell) => cell.trim());
    if (!/^[0-9a-f-]{36}$/.test(id)) return [];
    const host = file.path.endsWith('hosts-status') ? id : undefined;
    const quote = (): Quote => ({ file: file.path, line: index + 1, text });
    return { host, status, info: info.replace(/\s*\+$/, ''), validations: cells.slice(3).join('|'), quote };
  });
}

async function readMetadata(file: BundleFile): Promise<Status[]> {
  const document = await readJson(file);
  if ('problem' in document) return [];
  const cluster = valueAt(document.value, 'cluster') ? ['cluster'] : [];
  const hosts = listAt(document.value, ...cluster, 'hosts').map((_, index) => [...cluster, 'hosts', index]);
  return [cluster, ...hosts].map((path) => {
    const text = (field: string): string | undefined => textAt(document.value, ...path, field);
    return {
      host: path === cluster ? undefined : (text('requested_hostname') ?? text('id') ?? 'with no name'),
      status: text('status') ?? '',
      info: text('status_info') ?? '',
      validations: text('validations_info') ?? '',
      quote: (field) => document.quote([...path, field]),
    };
  });
}

function failingValidations({ validations }: Status): { id?: string; message: string }[] {
  try {
    return Object.values(JSON.parse(validations) as Record<string, unknown>)
      .flat()
      .filter((each) => ['failure', 'error'].includes(textAt(each, 'status') ?? ''))
      .map((each) => ({ id: textAt(each, 'id'), message: textAt(each, 'message') ?? 'no reason is given' }));
  } catch {
    return []; // A host has none until it has sent its inventory.
  }
}

/** Once the installation has begun, a failing validation blocks nothing. */
const waitingStatuses = ['insufficient', 'pending-for-input', 'preparing-failed'];
const stoppedStatuses = ['error', 'installing-pending-user-action', 'disconnected'];

/** These only say that something else is wrong. */
const echoes =
  /all-hosts-are-ready-to-install|part of a cluster that failed|cluster has hosts in error|hosts requiring user/i;

const proofs: [RegExp, Phase, string][] = [
  [/^installed$/, 'operators', 'The install completed'],
  [/^finalizing$/, 'control-plane', 'Bootstrap completed'],
  [/^(ready|preparing-for-installation|installing.*)$/, 'validation', 'The hosts passed validation'],
];

function observe(record: Status): (Observation | Achievement)[] {
  const { host, status, info } = record;
  const who = host === undefined ? 'the cluster' : `the host ${host}`;
  const found: (Observation | Achievement)[] = [];
  const [, finishes, title] = (host === undefined && proofs.find(([pattern]) => pattern.test(status))) || [];
  if (finishes && title) found.push({ finishes, title, quote: record.quote('status') });
  if (stoppedStatuses.includes(status) && !echoes.test(info)) {
    const rule = host === undefined ? 'operator/assisted-cluster-stopped' : 'node-join/assisted-host-stopped';
    found.push({ rule, message: info, quotes: [record.quote('status_info')], names: { who, status, message: info } });
  }
  for (const { id, message } of waitingStatuses.includes(status) ? failingValidations(record) : []) {
    if (echoes.test(id ?? '')) continue;
    found.push({
      rule: 'config/validation-still-failing',
      // In the installer's wording, which the rules for single validations know.
      message: `${host === undefined ? 'Cluster' : `Host ${host}`} validation: ${message}`,
      quotes: [record.quote('validations_info')],
      names: { who, message, ...(id && { id }) },
      phase: 'validation',
    });
  }
  return found;
}

export const assistedStatuses: Check = async (context) => {
  const tables = ['hosts', 'clusters'].flatMap((table) => filesNamed(context, `postgresql/${table}-status`));
  const read = await Promise.all([
    ...tables.map((file) => context.remember(file, 'statuses', () => readTable(file))),
    ...filesNamed(context, 'cluster_metadata.json').map((file) =>
      context.remember(file, 'statuses', () => readMetadata(file)),
    ),
  ]);
  return read.flat().flatMap(observe);
};

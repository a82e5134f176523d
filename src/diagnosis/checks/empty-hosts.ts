/** Hosts that gathering got nothing from. Why it failed says whether the host is at fault, or only the gathering. */
import { eachLine, listAt, textAt, type BundleFile, type FailureKind, type Host, type Quote } from '../../bundle';
import type { RuleId } from '../../rules';
import { listed } from '../../words';
import type { Check, CheckContext, Observation } from './check';
import { nodesOf } from './cluster-state';
import { bootkubeDone, wholeOf } from './gathering';

const noAnswer: (FailureKind | undefined)[] = ['refused', 'unreachable', 'timed-out'];

/** The names and addresses of the hosts that have registered, and so have booted. */
async function nodeNames(context: CheckContext): Promise<Set<string | undefined>> {
  const nodes = await nodesOf(context);
  return new Set(
    nodes.flatMap(({ name, value }) => [
      name,
      ...listAt(value, 'status', 'addresses').map((entry) => textAt(entry, 'address')),
    ]),
  );
}

function ruleOf(host: Host, booted: boolean): RuleId {
  const { kind, stage } = host.gatherFailure ?? {};
  if (kind === 'key-refused' && stage !== 'jump-host') return 'ssh/host-refused-key';
  const down = host.role === 'control-plane' && !booted && stage === 'connect' && noAnswer.includes(kind);
  return down ? 'ignition/host-never-booted' : 'ssh/host-not-collected';
}

async function attemptLines(log: BundleFile): Promise<Quote[]> {
  const quotes: Quote[] = [];
  for await (const batch of eachLine(log)) {
    for (const { line, text } of batch) {
      if (text.includes('Collecting info from ')) quotes.push({ file: log.path, line, text });
    }
  }
  return quotes;
}

async function quoteFor(context: CheckContext, host: Host): Promise<Quote> {
  if (host.gatherFailure) return host.gatherFailure.source;
  const log = context.files.find(({ kind, root, onDisk }) => kind === 'gather-log' && root === host.root && onDisk);
  const attempts = log ? await context.remember(log, 'attempt lines', () => attemptLines(log)) : [];
  return attempts.findLast(({ text }) => text.trimEnd().endsWith(` ${host.name}`)) ?? wholeOf(host.id);
}

/** From 4.15 the installer writes a bundle with only the cloud's data when it cannot reach the bootstrap host. */
function cloudDataOnly(context: CheckContext): Observation[] {
  const first = context.files.find(({ kind, root }) => root !== undefined && ['serial', 'cluster-api'].includes(kind));
  const isBundle = first !== undefined && `${context.bundle.name}/${first.path}`.includes('log-bundle');
  if (!isBundle || context.bundle.hosts.length > 0) return [];
  return [{ rule: 'ssh/bootstrap-not-collected', quotes: [wholeOf(first.path)] }];
}

export const emptyHosts: Check = async (context) => {
  const empty = context.bundle.hosts.filter((host) => host.empty);
  if (empty.length === 0) return cloudDataOnly(context);
  const nodes = await nodeNames(context);
  const rules = empty.map((host) => ruleOf(host, nodes.has(host.name) || bootkubeDone(context) !== undefined));
  return Promise.all(
    [...new Set(rules)].map(async (rule) => {
      const hosts = empty.filter((_, index) => rules[index] === rule);
      const reason = hosts.find((host) => host.gatherFailure)?.gatherFailure?.message;
      return {
        rule,
        quotes: await Promise.all(hosts.map((host) => quoteFor(context, host))),
        names: {
          hosts: listed(
            hosts.map(({ name }) => name),
            4,
          ),
          node: hosts[0]!.name,
          ...(reason && { reason }),
        },
        count: hosts.length,
      };
    }),
  );
};

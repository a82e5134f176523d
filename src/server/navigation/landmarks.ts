import type { LogLine } from '../../logs';

/** Outermost first. A landmark lasts until the next one of its rank or an outer one; an `event` is one line. */
export const ranks = ['boot', 'run', 'stage', 'event'] as const;

export interface Landmark {
  rank: (typeof ranks)[number];
  name: string;
  /** The unit that a run belongs to. */
  unit?: string;
  /** Whether the installer wrote it. */
  installer?: true;
}

interface Sign {
  /** Text that the raw line must hold, so that few lines are decoded. */
  clue: string;
  /** On the message. */
  pattern: RegExp;
  rank: Landmark['rank'];
  /** A replacement for the whole message; `$1` is the pattern's first group. By default, what the pattern matched. */
  name?: string;
  /** Whether the line must be the installer's own. */
  installer?: true;
}

function installer(rank: Sign['rank'], clue: string, pattern: RegExp, name?: string): Sign {
  return { rank, clue, pattern, name, installer: true };
}

const signs: Sign[] = [
  { rank: 'boot', clue: '-- Boot ', pattern: /^-- Boot ([\da-f]{8})/, name: 'Boot $1' },
  { rank: 'boot', clue: '-- Reboot', pattern: /^-- Reboot --/, name: 'Boot' },

  installer('run', 'OpenShift Installer ', /^OpenShift Installer \S+/),
  installer('stage', 'Creating infrastructure', /^Creating infrastructure resources/),
  installer(
    'stage',
    'Waiting up to ',
    /^Waiting up to \S+(?: \([^)]*\))? (.+?)(?: at https:\S+?)?( to initialize)?\.*$/,
    'Waiting $1$2',
  ),
  installer('stage', 'Destroying the bootstrap', /^Destroying the bootstrap resources/),
  installer('stage', 'Pulling debug logs', /^Pulling debug logs from the bootstrap machine/),
  installer('stage', 'Cluster is ready for install', /^Cluster is ready for install/),
  installer('stage', 'Cluster installation in progress', /^Cluster installation in progress/),
  installer('event', 'reached installation stage', /^Host: ([^,]+), reached installation stage ([^:]+)/, '$1: $2'),
  installer('event', ' created in: ', /^[\w -]{1,60} created(?= in: )/),
  installer('event', 'Generated ISO', /^Generated ISO/),
  installer('event', 'gather logs captured', /^Bootstrap gather logs captured/),
  installer('event', 'Uninstallation complete', /^Uninstallation complete!/),
  installer('event', 'API v', /^API v\S+ up/),
  installer(
    'event',
    'Bootstrap ',
    /^Bootstrap (?:status: complete|is complete|failed to complete|Kube API Initialized)/,
  ),
  installer('event', 'Install complete!', /^Install complete!/),

  {
    rank: 'run',
    clue: 'Started Bootstrap a Kub',
    pattern: /^Started Bootstrap a Kubernetes cluster/,
    name: 'bootkube',
  },
  { rank: 'run', clue: 'Starting Kubernetes Kubelet', pattern: /^Starting Kubernetes Kubelet/, name: 'kubelet' },
  { rank: 'stage', clue: 'Moving OpenShift manifests', pattern: /^Moving OpenShift manifests/ },
  { rank: 'stage', clue: 'Rendering ', pattern: /^Rendering [\w ]{1,60} [Mm]anifests(?=\.\.\.)/ },
  { rank: 'stage', clue: 'Waiting for etcd cluster', pattern: /^Waiting for etcd cluster/ },
  { rank: 'stage', clue: 'Starting cluster-bootstrap', pattern: /^Starting cluster-bootstrap/ },
  { rank: 'stage', clue: 'Restoring CVO overrides', pattern: /^Restoring CVO overrides/ },
  { rank: 'stage', clue: 'Waiting for CEO', pattern: /^Waiting for CEO to finish/ },
  { rank: 'event', clue: 'API is up', pattern: /^API is up/ },
  { rank: 'event', clue: 'All self-hosted', pattern: /^All self-hosted control plane components successfully started/ },
  { rank: 'event', clue: 'bootkube.service complete', pattern: /^bootkube\.service complete/ },

  { rank: 'stage', clue: 'Stage: ', pattern: /^Stage: ([a-z-]+)$/, name: 'Ignition: $1' },
  {
    rank: 'event',
    clue: 'Failed with result',
    pattern: /^(\S+): Failed with result '([\w-]+)'/,
    name: '$1 failed ($2)',
  },
  {
    rank: 'event',
    clue: 'restart counter',
    pattern: /^(\S+): Scheduled restart job, restart counter is at (\d+)/,
    name: '$1 restart $2',
  },
  { rank: 'event', clue: 'panic: ', pattern: /^panic: .{1,80}/ },
];

const fatalClue = /level=fatal|FATAL|F\d{4} /;
const anyClue = new RegExp([...signs.map(({ clue }) => clue.replace(/[.]/g, '\\.')), fatalClue.source].join('|'));
const longestName = 100;

/** A quick test of a raw line, before `landmarkOf`. */
export function mayBeLandmark(text: string): boolean {
  return anyClue.test(text.replaceAll('\u00a0', ' '));
}

export function landmarkOf({ message, formats, level }: LogLine): Landmark | undefined {
  const head = message.slice(0, 400).split('\n', 1)[0] ?? '';
  const isInstallers = formats[0] === 'logrus' || formats[0] === 'console';
  for (const { pattern, rank, name = '$&', installer } of signs) {
    const matched = installer && !isInstallers ? undefined : pattern.exec(head);
    if (!matched) continue;
    const filled = name.replace(/\$([&\d])/g, (_, group: string) => matched[group === '&' ? 0 : Number(group)] ?? '');
    return {
      rank,
      name: filled.slice(0, longestName),
      installer,
      unit: rank === 'run' && !installer ? name : undefined,
    };
  }
  return level === 'fatal' && head.trim() ? { rank: 'event', name: head.trim().slice(0, longestName) } : undefined;
}

/** The words that the Markdown report and the overview page share. */
import type { Bundle, Host } from '../bundle';
import type { Analysis, Environment, Finding, Outcome, PhaseProgress } from '../diagnosis';

/** What a report needs to know of a bundle. */
export type BundleSummary = Pick<Bundle, 'name' | 'kind' | 'hosts'>;

export const outcomeWords: Record<Outcome, string> = {
  failed: 'Failed',
  succeeded: 'Succeeded',
  undecided: 'Undecided',
};

export const phaseStateWords: Record<PhaseProgress['state'], string> = {
  finished: 'finished',
  stopped: 'stopped here',
  running: 'logs end here',
  'not-reached': 'not reached',
  unknown: 'not in these logs',
};

const methodWords: Record<NonNullable<Environment['method']>, string> = {
  'installer-provisioned': 'Installer-provisioned',
  'user-provisioned': 'User-provisioned',
  agent: 'Agent-based',
  assisted: 'Assisted Installer',
  'single-node': 'Single node',
};

export function headline({ verdict, outcome, completed }: Analysis): string {
  if (verdict) return verdict.title;
  if (outcome === 'failed') return 'The install failed, and these logs do not show why';
  if (outcome === 'undecided') return 'These logs show neither a failure nor a finished install';
  return completed === 'bootstrap' ? 'Bootstrap completed' : 'The install completed';
}

/** Labels and values, for what is known. */
export function environmentFacts({ version, distribution, platform, method, clusterDomain }: Environment): string[][] {
  return [
    ['Version', [distribution, version].filter(Boolean).join(' ')],
    ['Platform', platform ?? ''],
    ['Method', method ? methodWords[method] : ''],
    ['Cluster', clusterDomain ?? ''],
  ].filter(([, value]) => value);
}

/** The findings of one role, without the one that became the verdict. */
export function otherFindings({ findings, verdict }: Analysis, role: Finding['role']): Finding[] {
  const own = verdictFinding({ findings, verdict });
  return findings.filter((finding) => finding.role === role && finding !== own);
}

/** The finding that the verdict was made from. With no cause in sight, that is a symptom. */
export function verdictFinding({ findings, verdict }: Pick<Analysis, 'findings' | 'verdict'>): Finding | undefined {
  return findings.find((finding) => finding.rule === verdict?.rule);
}

/** Containers whose latest run ended badly. */
export function failedContainers(host: Host): Host['containers'] {
  return host.containers.filter(({ runs }) => runs.at(-1)?.exitCode);
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : noun.endsWith('s') ? 'es' : 's'}`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ${minutes % 60} min`
    : count(Math.round(minutes / 1440), 'day');
}

/** `10:15:02`, in UTC. */
export function clock(time: string | number): string {
  return new Date(time).toISOString().slice(11, 19);
}

/** `Mar 3`, in UTC. */
export function day(time: string | number): string {
  const [, date, month] = new Date(time).toUTCString().split(' ');
  return `${month} ${Number(date)}`;
}

export function moment(time: string, yearKnown: boolean): string {
  return `${yearKnown ? time.slice(0, 10) : day(time)} ${clock(time)} UTC`;
}

/** `41 lines over 20 min on bootstrap` */
export function extent(what: Pick<Finding, 'count' | 'hosts' | 'firstTime' | 'lastTime'>): string {
  const seconds = (Date.parse(what.lastTime ?? '') - Date.parse(what.firstTime ?? '')) / 1000;
  const hosts = what.hosts.length > 3 ? count(what.hosts.length, 'host') : what.hosts.join(', ');
  return [count(what.count, 'line'), seconds >= 1 && `over ${duration(seconds)}`, hosts && `on ${hosts}`]
    .filter(Boolean)
    .join(' ');
}

/** Cuts advice at its backticks. The parts at odd positions are code. */
export function splitCode(prose: string): string[] {
  return prose.split(/`([^`]+)`/);
}

/** Only these become links: a team's rule may name anything as its documentation. */
export function isWebLink(address: string | undefined): address is string {
  return /^https?:\/\/[^\s<>"`\\]+$/.test(address ?? '');
}

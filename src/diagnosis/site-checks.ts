/** The results that `check` saved in the install directory, as evidence beside the logs. */
import { checkRecordName, InputError, parseCheckRecord, readJson, type CheckResult, type Problem } from '../bundle';
import { namesIn, type RuleId } from '../rules';
import { clusterOf, startOf } from './attempts';
import type { Complaint } from './complaints';
import { entryOfQuote, type LogEntry } from './entries';
import type { Facts } from './facts';

export interface SiteResult extends CheckResult {
  /** The line of its `detail`, at the time of its run. */
  entry: LogEntry;
}

/** Those of this cluster that are newer than the attempt's start. What was checked before may have been mended for it. */
export async function siteResults({ bundle, steps }: Facts, problems: Problem[]): Promise<SiteResult[]> {
  const file = bundle.files.find(
    ({ path, root, onDisk }) => onDisk && !root && `/${path}`.endsWith(`/${checkRecordName}`),
  );
  const document = file && (await readJson(file));
  if (!document) return [];
  try {
    if ('problem' in document) throw new InputError(document.problem);
    const { cluster, checks } = parseCheckRecord(document.value);
    if (cluster !== undefined && (clusterOf(steps) ?? cluster) !== cluster) return [];
    const start = startOf(steps)?.time ?? -Infinity;
    return checks.flatMap((check, index) => {
      const time = Date.parse(check.checkedAt);
      return time < start
        ? []
        : { ...check, entry: entryOfQuote(bundle, document.quote(['checks', index, 'detail']), time) };
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push({ file: file.path, message: error.message });
    return [];
  }
}

/** The machine that a target is on, without a port, a path or the label in front of the cluster's routes. */
export function machineOf(target: string): string {
  return target
    .split('/')[0]!
    .replace(/(?<!:.*):\d+$|(?<=\]):\d+$/, '')
    .replace(/^[^.]+\.(?=apps\.)/, '');
}

/** The checks of the installer's own way to the API. */
export const aboutTheApi = ['dns/api', 'port/api', 'api/certificate', 'proxy/installer'];
const blindRule: RuleId = 'api-unreachable/installer-blind';

/**
 * A failure that a host saw is one of the install's. One that only the workstation saw proves something about the
 * installer's own way to the API, and only if the installer never got through.
 */
export function failedChecks({ bundle, catalogue, signs, complaints }: Facts, results: SiteResult[]): Complaint[] {
  const neverSawApi = !signs.some(({ marker }) => marker.id === 'api-seen');
  const joined = complaints.find(({ rule }) => rule.id === blindRule)?.state?.more ?? [];
  return results.flatMap(({ id, from, target, status, detail, rule: ruleId, entry }): Complaint[] => {
    const rule = status === 'fail' ? catalogue.rules.find((each) => each.id === ruleId) : undefined;
    if (!rule) return [];
    const byInstaller = from === 'workstation' && aboutTheApi.includes(id) && neverSawApi;
    const host = bundle.hosts.find(({ name }) => name === from);
    const isOfHost = from !== 'workstation' && from !== 'files';
    const called = {
      [id.includes('registry') ? 'registry' : id.includes('proxy') ? 'proxy' : 'host']: machineOf(target),
    };
    const names = { ...called, ...namesIn(undefined, detail), ...(isOfHost && { node: from }) };
    const checked = byInstaller || isOfHost ? 'decisive' : 'suggestive';
    const own = byInstaller
      ? ({ more: joined, phase: 'api', explains: [blindRule] as string[] } as const)
      : { more: [] };
    const state = { ...own, names, timed: false, checked } as const;
    // With the target as the logs write it, the two are one finding.
    const logged = complaints.find((each) => each.rule === rule && machineOf(each.target ?? '') === machineOf(target));
    return [{ rule, target: logged?.target, host: host?.id, count: 1, first: entry, last: entry, byInstaller, state }];
  });
}

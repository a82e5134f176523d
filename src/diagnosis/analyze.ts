import { InputError, isClusterLog, isLog, pace, type Bundle, type Problem } from '../bundle';
import { isErrorLine } from '../logs';
import { builtInCatalogue, type Catalogue, type ScanOptions } from '../rules';
import { blindInstaller, lastStages } from './agent';
import type { Analysis, Attempt, Finding } from './analysis';
import { clusterOf, cutAttempts, startOf, versionOf, type Try } from './attempts';
import { ScanCache } from './cache';
import { undoClockSteps } from './clock-steps';
import { addClusterLogs, leaveObjectsOut } from './cluster-logs';
import { noteLastWords } from './complaints';
import { withSiteCheck } from './confirmation';
import { evidenceOf, isoTime } from './entries';
import { environmentOf } from './environment';
import { factsOf, hasBrokenLater, withoutRevoked, type Facts } from './facts';
import { entriesOf, findingsOf } from './findings';
import { chooseInstall, type Output } from './installs';
import { judge } from './judge';
import { areaComplaints, lastWords } from './last-words';
import { readLogs, type Live, type Log, type Reading } from './logs';
import { missingLogs } from './missing';
import { nothingRecorded } from './nothing-recorded';
import { observe } from './observations';
import { progressOf } from './progress';
import { runOf } from './run';
import { failedChecks, siteResults } from './site-checks';
import { reportedStatuses, statusesOf } from './statuses';
import { unexplainedErrors } from './unexplained';
import { verdictOf } from './verdict';
import { waitingOf } from './waiting';

export interface AnalyzeOptions extends ScanOptions {
  catalogue?: Catalogue;
  /** Keep one for each open bundle, and only what was added or changed is read again. */
  cache?: ScanCache;
  /** The `Install.path` of the one to judge, when the bundle holds several. The default is the newest. */
  install?: string;
  /** Is told the part of the bundle that belongs to the install that is judged. */
  onJudged?: (part: Bundle) => void;
  /** No log is an excerpt or a paste, however short: each is all that its writer has said so far. */
  whole?: boolean;
  /** Lets time pass after the logs' last lines, and adds `run` to the result. */
  live?: Live;
}

/** Throws an `InputError` when the bundle holds no log at all and is not `live`, and the signal's reason when it aborts. */
export async function analyze(given: Bundle, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { catalogue = builtInCatalogue(), cache = new ScanCache(false) } = options;
  const input = withoutLeftovers(given, options.live?.since);
  const problems: Problem[] = [...input.problems];
  cache.use(catalogue, input.files);

  const all: Reading = { ...options, bundle: input, catalogue, cache };
  const read = await readOutputs(all, problems);
  const { bundle, installs } = await chooseInstall(all, read, problems, options.install);
  options.onJudged?.(bundle);
  const reading = { ...all, bundle };
  const outputs = ownOutputs(bundle, read);
  const others = bundle.files.filter((file) => isScanned(file) && !mayBeOutput(file) && !isClusterLog(bundle, file));
  const ofHosts = await readLogs(reading, others, problems);
  if (
    !options.live &&
    input.roots.length === 0 &&
    !input.files.some(({ hasObjects }) => hasObjects) &&
    ![...read.flatMap(({ logs }) => logs), ...ofHosts].some(looksLikeLog)
  )
    throw noLog(input, problems);

  const latest = outputs.flatMap(({ attempts }) => attempts.at(-1) ?? []);
  // What the hosts reported stays true when the user starts the wait again.
  const everyTry = factsOf(
    bundle,
    catalogue,
    latest.flatMap(({ superseded, steps }) => [...superseded, ...steps]),
  );
  const facts = factsOf(
    bundle,
    catalogue,
    latest.flatMap(({ steps }) => steps),
    ofHosts,
  );
  await addState(reading, facts, everyTry, problems);
  const checked = await siteResults(facts, problems);
  facts.complaints.push(...failedChecks(facts, checked));

  await pace(options.signal);
  const judgement = judge(facts);
  await pace(options.signal);
  const { outcome, suspects } = judgement;
  const setting = { bundle, environment: await environmentOf(reading, facts), isInstalled: hasBrokenLater(facts) };
  const statuses = statusesOf(judgement);
  const words = suspects[0] && (await lastWords(reading, suspects[0], entriesOf(suspects[0])[0]!));
  const logged = verdictOf(setting, judgement, statuses, words);
  const best = logged && withSiteCheck(setting, judgement, logged, checked);
  const verdict = outcome === 'failed' ? best : null;
  const progress = progressOf(setting, judgement, verdict);
  const waiting = waitingOf(judgement, progress.phases, best);
  const open = outcome !== 'succeeded';
  const run = options.live && runOf(judgement, progress.phases);
  // While an install runs, the ends of its logs are other errors every second, and counting those reads whole files.
  const isOver = !run || run.state === 'gave-up';
  const unsure = open && isOver && (!verdict || verdict.confidence === 'low');
  let findings: Finding[] | undefined;
  return {
    schemaVersion: 1,
    outcome,
    verdict,
    waiting,
    ...(run && { run }),
    ...progress,
    environment: setting.environment,
    components: reportedStatuses(bundle, statuses),
    installs,
    // Worded when first asked for: a watch seldom asks, and it would be a quarter of each update.
    get findings() {
      return (findings ??= findingsOf(setting, judgement.judged));
    },
    earlierAttempts: outputs.flatMap(({ attempts }) => attempts.slice(0, -1)).flatMap((each) => recap(reading, each)),
    hostStages: lastStages(everyTry.signs).map(({ host, stage, entry }) => ({
      host,
      stage,
      evidence: evidenceOf(bundle, entry),
    })),
    unexplained: unsure ? await unexplainedErrors(reading, judgement) : [],
    missing: open
      ? missingLogs({ facts, verdict, environment: setting.environment, stoppedIn: progress.stopped?.phase })
      : [],
    yearKnown: bundle.yearKnown,
    problems: problems.filter(
      ({ file }, index) => file !== options.install && problems.findIndex((other) => other.file === file) === index,
    ),
  };
}

type File = Bundle['files'][number];

function withoutLeftovers(bundle: Bundle, since = -Infinity): Bundle {
  const left = bundle.roots.filter(({ path, gatheredAt = Infinity }) => path !== '' && gatheredAt < since);
  if (left.length === 0 || bundle.files.some(({ kind, root }) => kind === 'installer-log' && root === undefined))
    return bundle;
  const stays = (root?: string): boolean => !left.some(({ path }) => path === root);
  return {
    ...bundle,
    roots: bundle.roots.filter(({ path }) => stays(path)),
    hosts: bundle.hosts.filter(({ root }) => stays(root)),
    files: bundle.files.filter(({ root }) => stays(root)),
  };
}

function isScanned(file: File): boolean {
  return isLog(file) && file.derivedFrom === undefined;
}

function mayBeOutput({ kind, host }: File): boolean {
  return kind === 'installer-log' || (kind === 'log' && host === undefined);
}

async function readOutputs(reading: Reading, problems: Problem[]): Promise<Output[]> {
  const files = reading.bundle.files.filter((file) => isScanned(file) && mayBeOutput(file));
  const all = await readLogs(reading, files, problems);
  return files.map((file) => {
    const logs = all.filter((log) => log.file === file);
    return { file, logs, attempts: cutAttempts(logs, reading.catalogue) };
  });
}

/** The installer's own log, without the copies of it that gathering puts into bundles, and the pastes beside it. */
function ownOutputs({ files }: Bundle, outputs: Output[]): Output[] {
  const own = outputs.filter(({ file }) => files.includes(file));
  const logs = own.filter(({ file }) => file.kind === 'installer-log');
  const originals = logs.filter(({ file }) => !file.root);
  const kept = originals.length > 0 ? originals : logs.slice(-1);
  return own.filter((output) => kept.includes(output) || !logs.includes(output));
}

/** Adds what is not a matching line: the checks of state, and what the logs end on. */
async function addState(reading: Reading, facts: Facts, everyTry: Facts, problems: Problem[]): Promise<void> {
  await leaveObjectsOut(reading, facts);
  const { complaints, signs, failedLogs, leads } = await observe(reading, facts.logs, problems);
  facts.complaints.push(...facts.logs.flatMap((log) => areaComplaints(facts, log)));
  noteLastWords(facts.complaints, failedLogs);
  facts.complaints.push(
    ...complaints,
    ...blindInstaller(facts.catalogue, everyTry.complaints, everyTry.signs),
    ...nothingRecorded(facts),
  );
  facts.signs.push(...signs);
  await addClusterLogs(reading, facts, leads, problems);
  undoClockSteps(facts);
  facts.signs = withoutRevoked(facts.signs);
}

/** An earlier attempt, judged by the installer's output alone. */
function recap({ bundle, catalogue }: Reading, { steps }: Try): Attempt[] {
  const start = startOf(steps);
  if (!start) return [];
  const judgement = judge(factsOf(bundle, catalogue, steps));
  const setting = { bundle, environment: { clusterDomain: clusterOf(steps) } };
  const verdict = judgement.outcome === 'failed' ? verdictOf(setting, judgement, []) : null;
  return [
    {
      outcome: judgement.outcome,
      startedAt: isoTime(start.time),
      endedAt: isoTime(steps.findLast(({ phase }) => phase)?.log.endTime),
      version: versionOf(steps, catalogue),
      clusterDomain: setting.environment.clusterDomain,
      summary: verdict?.title ?? progressOf(setting, judgement, verdict).summary,
      start: evidenceOf(bundle, start),
    },
  ];
}

function looksLikeLog({ file, section, ending }: Log): boolean {
  if (section.tallies.length > 0 || (file.kind !== 'log' && file.size > 0)) return true;
  return ending.some(
    ({ parts }) =>
      parts.formats.length > 0 ||
      parts.time !== undefined ||
      isErrorLine(parts) ||
      /^\W*[\w.-]+\[\d+\]: /.test(parts.message),
  );
}

function noLog({ source, files }: Bundle, [problem]: Problem[]): InputError {
  if (problem) return new InputError(`${source}: no log could be read (${problem.file}: ${problem.message})`);
  const empty = files.every(({ size }) => size === 0);
  return new InputError(
    `${source} ${empty ? 'is empty' : 'holds no log'}; give a log bundle, an install directory or a log file`,
  );
}

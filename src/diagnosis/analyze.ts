import { InputError, isLog, type Bundle, type Problem } from '../bundle';
import { isErrorLine } from '../logs';
import { builtInCatalogue, type Catalogue, type ScanOptions } from '../rules';
import { blindInstaller, lastStages } from './agent';
import type { Analysis, Attempt } from './analysis';
import { clusterOf, cutAttempts, versionOf, type Step, type Try } from './attempts';
import { createScanCache, type ScanCache } from './cache';
import { environmentOf } from './environment';
import { findingsOf, spotsOf } from './findings';
import { judge, type Case } from './judgement';
import { areaSightings, lastWords } from './last-words';
import { missingLogs } from './missing';
import { observe } from './observations';
import { progressOf } from './progress';
import { filesToJudge, installerOutput } from './scope';
import { sightingsIn } from './sightings';
import { evidenceOf, isoTime, type Spot } from './spots';
import { readStretches, type Reading, type Stretch } from './stretches';
import { unexplainedErrors } from './unexplained';
import { verdictOf } from './verdict';

export interface AnalyzeOptions extends ScanOptions {
  catalogue?: Catalogue;
  /** Keep one for each open bundle, and only the files that changed are read again. */
  cache?: ScanCache;
}

/** Throws an `InputError` when the bundle holds no log at all, and the signal's reason when it aborts. */
export async function analyze(bundle: Bundle, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { catalogue = builtInCatalogue(), cache = createScanCache() } = options;
  const reading: Reading = { ...options, bundle, catalogue, cache };
  const problems: Problem[] = [...bundle.problems];
  cache.use(catalogue, bundle.files);

  const logs = bundle.files.filter((file) => isLog(file) && file.derivedFrom === undefined);
  const output = installerOutput(bundle, logs);
  const ofOutput = await readStretches(reading, output, problems);
  const attempts = output.map((file) =>
    cutAttempts(
      ofOutput.filter((stretch) => stretch.file === file),
      catalogue,
    ),
  );
  const latest = attempts.flatMap((tries) => tries.at(-1) ?? []);
  const steps = latest.flatMap((attempt) => attempt.steps);

  const files = filesToJudge(bundle, startOf(steps)?.time, problems);
  const judged = new Set(files);
  const others = logs.filter((file) => judged.has(file) && file.kind !== 'installer-log' && !output.includes(file));
  const ofHosts = await readStretches(reading, others, problems);
  if (bundle.roots.length === 0 && ![...ofOutput, ...ofHosts].some(looksLikeLog)) throw noLog(bundle, problems);

  const known = caseOf(reading, steps, ofHosts);
  const observed = await observe(reading, files, known.stretches, problems);
  // What the hosts reported stays true when the user starts the wait again.
  const whole = caseOf(
    reading,
    latest.flatMap((attempt) => [...attempt.superseded, ...attempt.steps]),
    [],
  );
  known.sightings.push(...observed.sightings, ...blindInstaller(catalogue, whole.sightings, whole.marks));
  known.sightings.push(...known.stretches.flatMap((stretch) => areaSightings(bundle, catalogue, stretch)));
  known.marks.push(...observed.marks);

  const judgement = judge(known);
  const setting = { bundle, environment: await environmentOf(reading, files, known) };
  const [leader] = judgement.suspects;
  const words = leader && (await lastWords(reading, leader, spotsOf(leader)[0]!));
  const verdict = verdictOf(setting, judgement, known.marks, words);
  const progress = progressOf(setting, known, judgement, verdict);
  const open = judgement.outcome !== 'succeeded';
  const unsure = open && (!verdict || verdict.confidence === 'low');
  return {
    schemaVersion: 1,
    outcome: judgement.outcome,
    verdict,
    ...progress,
    environment: setting.environment,
    findings: findingsOf(setting, judgement.judged),
    earlierAttempts: attempts.flatMap((tries) => tries.slice(0, -1)).flatMap((attempt) => recap(reading, attempt)),
    hostStages: lastStages(whole.marks).map(({ host, stage, spot }) => ({
      host,
      stage,
      evidence: evidenceOf(bundle, spot),
    })),
    unexplained: unsure
      ? await unexplainedErrors(
          reading,
          known.stretches.filter((stretch) => !steps.some((step) => step.stretch === stretch && step.passed)),
        )
      : [],
    missing: open
      ? missingLogs({ known, files, verdict, environment: setting.environment, stoppedIn: progress.stopped?.phase })
      : [],
    yearKnown: bundle.yearKnown,
    problems: problems.filter((problem, index) => problems.findIndex(({ file }) => file === problem.file) === index),
  };
}

function caseOf({ bundle, catalogue }: Reading, steps: Step[], ofHosts: Stretch[]): Case {
  const stretches = [...steps.map(({ stretch }) => stretch), ...ofHosts];
  return {
    bundle,
    catalogue,
    steps,
    stretches,
    marks: stretches.flatMap(({ marks }) => marks),
    sightings: stretches.flatMap((stretch, index) => sightingsIn(bundle, catalogue, stretch, steps[index])),
  };
}

function startOf(steps: Step[]): Spot | undefined {
  const stretch = steps[0]?.stretch;
  return stretch?.opener ?? stretch?.marks[0]?.first ?? stretch?.ending[0];
}

/** An earlier attempt, judged by the installer's output alone. */
function recap(reading: Reading, { steps }: Try): Attempt[] {
  const start = startOf(steps);
  if (!start) return [];
  const known = caseOf(reading, steps, []);
  const judgement = judge(known);
  const setting = { bundle: reading.bundle, environment: { clusterDomain: clusterOf(steps) } };
  const verdict = verdictOf(setting, judgement, known.marks);
  return [
    {
      outcome: judgement.outcome,
      startedAt: isoTime(start.time),
      endedAt: isoTime(steps.findLast(({ phase }) => phase)?.stretch.endTime),
      version: versionOf(steps, reading.catalogue),
      clusterDomain: setting.environment.clusterDomain,
      summary: verdict?.title ?? progressOf(setting, known, judgement, verdict).summary,
      start: evidenceOf(reading.bundle, start),
    },
  ];
}

function looksLikeLog({ file, section, ending }: Stretch): boolean {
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

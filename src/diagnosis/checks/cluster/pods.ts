/** Why a pod does not run: from its status to its events, and to the last words of its log. */
import { listAt, textAt, valueAt, type Quote } from '../../../bundle';
import {
  podTrouble,
  silenceOf,
  unreadiness,
  type ClusterEvent,
  type ClusterObject,
  type PodTrouble,
} from '../../../cluster';
import { parseLine } from '../../../logs';
import { ruleOfArea, type Component, type RuleId } from '../../../rules';
import { thresholds } from '../../judge/thresholds';
import { eventsAbout, recentWarnings, warningsAbout } from './events';
import { lastWords, lastWordsIn, logsOf } from './logs';
import { isHostAtFault } from './nodes';
import { ageOfObject, depths, hasLasted, lacksWorkers, type Found, type Survey } from './survey';

type Told = Pick<Found, 'message' | 'quoteWords'> & { quotes: Quote[] };

const clauses: Record<PodTrouble['is'], string> = {
  unscheduled: 'cannot be scheduled',
  'not-pulled': 'cannot pull its image',
  'out-of-memory': 'runs out of memory',
  crashing: 'keeps crashing',
  'not-started': 'does not start',
  'not-ready': 'runs and is not ready',
};

/** The events that say why, the most telling first. */
const reasons: Record<PodTrouble['is'], RegExp[]> = {
  unscheduled: [/^FailedScheduling /],
  'not-pulled': [/^(?:Inspect)?Failed Failed to /],
  'out-of-memory': [],
  crashing: [/^Unhealthy (?:Liveness|Startup)/],
  'not-started': [
    /^FailedCreatePodSandBox /,
    /^Failed Error/,
    /^FailedMount MountVolume/,
    /^(?:Failed\w+|NetworkNotReady) /,
  ],
  'not-ready': [/^(?:Unhealthy|ProbeError) /],
};

function eventFor(is: PodTrouble['is'], events: ClusterEvent[]): Told | undefined {
  const [event] = reasons[is].flatMap(
    (pattern) => events.find(({ reason, message }) => pattern.test(`${reason} ${message}`)) ?? [],
  );
  return event && { message: event.message, quoteWords: event.quote, quotes: [event.quote()] };
}

function statusOf(pod: ClusterObject, path: PodTrouble['message']): Told | undefined {
  const message = path && textAt(pod.value, ...path);
  if (!message) return undefined;
  return { message, quoteWords: (words) => pod.quoteWords(path, words), quotes: [pod.quoteWords(path)] };
}

/** While a container waits for its next try, the kubelet gives the run that has just ended as the current one too. */
async function deathOf(
  survey: Survey,
  pod: ClusterObject,
  { container, status, message }: PodTrouble,
): Promise<Told | undefined> {
  const hasJustEnded = valueAt(pod.value, ...status!, 'state', 'terminated') !== undefined;
  const runs = hasJustEnded ? (['current', 'previous'] as const) : (['previous', 'current'] as const);
  const [log] = runs.flatMap((run) => logsOf(survey, { pod: pod.name, container }, run));
  const quotes = log ? await lastWords(survey, log) : [];
  if (quotes.length > 0) {
    const quoteWords = (words: string): Quote =>
      quotes.find(({ text }) => text.toLowerCase().includes(words)) ?? quotes[0]!;
    return { quotes, quoteWords, message: quotes.map(({ text }) => parseLine(text).message).join('\n') };
  }
  // The status keeps the end of the log.
  const told = statusOf(pod, message);
  const last = lastWordsIn(told?.message ?? '');
  if (!told || !last[0]) return undefined;
  return { ...told, message: last.join('\n'), quotes: [told.quoteWords!(last[0].slice(0, 60))] };
}

async function whyOf(survey: Survey, pod: ClusterObject, trouble: PodTrouble): Promise<Told | undefined> {
  // The status shows that the pull still fails, although the pod's other containers may have started since.
  const eventsOf = trouble.is === 'not-pulled' ? eventsAbout : warningsAbout;
  const byEvents = async (): Promise<Told | undefined> => eventFor(trouble.is, await eventsOf(survey, pod));
  if (trouble.is === 'crashing') {
    // The kubelet killed it, and its log ends in the middle of whatever it did.
    const wasKilled = [137, 143].includes(Number(valueAt(pod.value, ...trouble.message!.slice(0, -1), 'exitCode')));
    return (wasKilled ? await byEvents() : undefined) ?? (await deathOf(survey, pod, trouble)) ?? byEvents();
  }
  const own = statusOf(pod, trouble.message);
  // Between two tries, the status has only the name of the image.
  const isBare = trouble.is === 'not-pulled' && /^Back-off pulling image "[^"]*"$/.test(own?.message ?? '');
  return own && !isBare ? own : ((await byEvents()) ?? own);
}

/** Whether the scheduler turned every node down for being of the control plane, or for having such a pod already. */
function wantsWorker(survey: Survey, pod: string, message: string | undefined): boolean {
  if (/Insufficient|uninitialized|-pressure/.test(message ?? '')) return false;
  const isOfControlPlane = /node-role\.kubernetes\.io\/(?:master|control-plane)/.test(message ?? '');
  if (lacksWorkers(survey) !== undefined)
    return lacksWorkers(survey)! && (isOfControlPlane || pod.startsWith('router-'));
  return isOfControlPlane && /^0\/(\d+) nodes are available: \1 node/.test(message!);
}

interface Subject {
  name: string;
  namespace?: string;
  component: Component;
}

function foundAt(survey: Survey, { name, namespace, component }: Subject, is: PodTrouble['is'], told: Told): Found {
  const rules: Record<PodTrouble['is'], RuleId> = {
    unscheduled: 'operator/pod-unschedulable',
    'not-pulled': 'registry-access/pod-cannot-pull',
    'out-of-memory': 'resources/pod-out-of-memory',
    crashing: ruleOfArea(component, 'pod-crashing'),
    'not-started': 'operator/pod-not-starting',
    'not-ready': 'operator/pod-not-ready',
  };
  const [message] = told.message?.split('\n') ?? [];
  const found: Found = {
    ...told,
    rule: rules[is],
    about: component.id,
    names: { pod: name, ...(namespace && { namespace }), ...(message && { message }) },
    isLastWords: is === 'crashing',
    depth: depths.pod,
    says: `the pod ${name} ${clauses[is]}`,
  };
  const lacksNode = is === 'unscheduled' && wantsWorker(survey, name, told.message);
  if (lacksNode) return { ...found, rule: 'node-join/no-workers', about: 'workers', message: undefined };
  // That the other nodes are full is no cause while one that could take the pod is down.
  const missesNode = is === 'unscheduled' && /node\.kubernetes\.io\/(?:unreachable|not-ready)/.test(told.message ?? '');
  return missesNode && survey.nodes.objects.some(unreadiness) ? { ...found, message: undefined } : found;
}

/** Nothing for a pod that runs, that has only just been made, or that only suffers from its node. */
export async function troubleOfPod(
  survey: Survey,
  pod: ClusterObject,
  component: Component,
): Promise<Found | undefined> {
  const trouble = podTrouble(pod.value);
  if (!trouble) return undefined;
  const { is, container, status = [] } = trouble;
  const nodeName = textAt(pod.value, 'spec', 'nodeName');
  const node = survey.nodes.objects.find(({ name }) => name === nodeName);
  const isPassing = is === 'unscheduled' || is === 'not-started' || is === 'not-ready';
  if (node && (silenceOf(node) || (isPassing && isHostAtFault(node)))) return undefined;
  if (isPassing && !hasLasted(ageOfObject(pod), thresholds.newPod)) return undefined;
  const told = await whyOf(survey, pod, trouble);
  const quotes = [...(told?.quotes ?? []), pod.quote(...trouble.path)];
  const found = foundAt(survey, { ...pod, component }, is, { ...told, quotes });
  const facts = {
    container,
    node: nodeName,
    image: textAt(pod.value, ...status, 'image'),
    restarts: valueAt(pod.value, ...status, 'restartCount'),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return {
    ...found,
    names: { ...Object.fromEntries(known.map(([key, value]) => [key, String(value)])), ...found.names },
    // A pod that only waits says less than one beside it that fails.
    depth: isPassing && is !== 'unscheduled' ? depths.pod - 0.25 : depths.pod,
    logs: is === 'not-ready' ? logsOf(survey, { pod: pod.name, container }) : [],
  };
}

/** The component of a pod, by its namespace or, where a paste leaves that out, by the name of its workload. */
export function componentOfPod(
  { context: { model } }: Survey,
  namespace: string | undefined,
  name: string,
): Component | undefined {
  const words = name.split('-');
  const stems = words.map((_, index) => words.slice(0, words.length - index).join('-'));
  return namespace ? model.ofNamespace(namespace) : stems.flatMap((stem) => model.ofContainer(stem) ?? [])[0];
}

/** For an input that has events and no pods. */
export async function troublesInEvents(survey: Survey): Promise<Found[]> {
  return (await recentWarnings(survey)).flatMap((warnings): Found[] => {
    const [{ kind, name, namespace, message, quote }] = warnings as [ClusterEvent];
    const component = componentOfPod(survey, namespace, name) ?? survey.context.model.get('other-operators');
    const crash = warnings.find((event) => event.message.startsWith('Back-off restarting'));
    for (const is of kind === 'pod' ? (['not-pulled', 'unscheduled', 'not-started'] as const) : []) {
      const told = eventFor(is, warnings);
      if (told) return [foundAt(survey, { name, namespace, component }, is, told)];
    }
    if (crash) return [foundAt(survey, { name, namespace, component }, 'crashing', { quotes: [crash.quote()] })];
    if (kind === 'pod') return [];
    // It counts only if a rule knows its message.
    return [
      {
        message,
        quoteWords: quote,
        quotes: [quote()],
        about: component.id,
        depth: depths.workload,
        says: `the ${kind} ${name} has a warning`,
      },
    ];
  });
}

/** The name of the deployment, daemon set or stateful set that a pod belongs to. */
export function workloadName(pod: ClusterObject): string {
  const [owner] = listAt(pod.value, 'metadata', 'ownerReferences');
  const name = textAt(owner, 'name');
  if (name && textAt(owner, 'kind') !== 'Node')
    return textAt(owner, 'kind') === 'ReplicaSet' ? name.replace(/-[^-]+$/, '') : name;
  return pod.name.replace(/(?:-[0-9bcdf]{6,10})?-\w{5}$|-\d+$/, '');
}

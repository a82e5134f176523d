/** Long work that shares its thread with the language server, in turns far shorter than a wait that a user notices. */
import { setImmediate } from 'node:timers/promises';

const turnMilliseconds = 2;
/** Asking the clock costs about as much as the work on one line. */
const stepsPerLook = 32;
/** A request is read, queued, answered and sent, each in a round of the event loop. An empty round costs next to nothing. */
const roundsForRequest = 4;

let turnEnds = 0;
let steps = 0;

/** Call it after each small step of work, and await `nextTurn` when it is true. */
export function isTurnOver(): boolean {
  return ++steps % stepsPerLook === 0 && performance.now() > turnEnds;
}

/** Lets other work run. Rejects when the signal has aborted. */
export async function nextTurn(signal?: AbortSignal): Promise<void> {
  for (let round = 0; round < roundsForRequest; round++) await setImmediate();
  signal?.throwIfAborted();
  turnEnds = performance.now() + turnMilliseconds;
}

/** Await it after each larger step, such as a file or a chunk. Throws when the signal has aborted. */
export function pace(signal?: AbortSignal): Promise<void> | undefined {
  signal?.throwIfAborted();
  return performance.now() > turnEnds ? nextTurn(signal) : undefined;
}

export async function eachInTurns<T>(items: T[], visit: (item: T) => void, signal?: AbortSignal): Promise<void> {
  for (const item of items) {
    visit(item);
    if (isTurnOver()) await nextTurn(signal);
  }
}

export async function filterInTurns<T>(items: T[], keeps: (item: T) => boolean, signal?: AbortSignal): Promise<T[]> {
  const kept: T[] = [];
  await eachInTurns(items, (item) => keeps(item) && kept.push(item), signal);
  return kept;
}

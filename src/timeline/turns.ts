/**
 * Long work that shares its thread with the language server. One request takes several turns of the event loop, so
 * a turn must be far shorter than the wait that a user notices.
 */
import { setImmediate } from 'node:timers/promises';

const turnMilliseconds = 2;
/** Asking the clock costs about as much as the work on one line. */
const stepsPerLook = 32;

let turnEnds = 0;
let steps = 0;

/** Call it after each step of work, and await `nextTurn` when it is true. A short step is one line's. */
export function isTurnOver(step: 'short' | 'long' = 'short'): boolean {
  return (step === 'long' || ++steps % stepsPerLook === 0) && performance.now() > turnEnds;
}

/** Lets other work run. Rejects when the signal has aborted. */
export async function nextTurn(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
  turnEnds = performance.now() + turnMilliseconds;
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

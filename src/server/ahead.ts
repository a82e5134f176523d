/** Answers that are worked out while the user reads the verdict. That work gives way to whatever is asked for. */

interface Run<T> {
  result: Promise<T>;
  controller: AbortController;
  /** How many requests wait for it. */
  waiting: number;
}

const running = new Set<Run<unknown>>();

/** Stops the work that no request waits for. */
export function giveWay(): void {
  for (const { waiting, controller } of running) if (waiting === 0) controller.abort();
}

/** One answer, worked out at most once unless that fails or is stopped. */
export class Ahead<T> {
  /** The answer, once there is one. */
  ready?: T;
  private run?: Run<T>;

  constructor(private readonly work: (signal: AbortSignal) => Promise<T>) {}

  /**
   * Whether to go on to the next piece of work: not when this one failed or gave way, and not while an answer is being
   * worked out or drawn. What failed fails again, with its message, when it is asked for.
   */
  async prepare(): Promise<boolean> {
    if (this.ready) return true;
    if ([...running].some(({ waiting }) => waiting > 0)) return false;
    const run = this.started();
    return run.result.then(
      () => run.waiting === 0,
      () => false,
    );
  }

  async get(signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const run = this.started();
    run.waiting++;
    giveWay();
    signal.addEventListener('abort', () => {
      run.waiting--;
      giveWay();
    });
    return run.result;
  }

  private started(): Run<T> {
    if (this.run && !this.run.controller.signal.aborted) return this.run;
    const controller = new AbortController();
    const result = this.work(controller.signal).finally(() => running.delete(run));
    const run = (this.run = { result, controller, waiting: 0 });
    running.add(run);
    result.then(
      (answer) => (this.ready = answer),
      () => controller.abort(),
    );
    return run;
  }
}

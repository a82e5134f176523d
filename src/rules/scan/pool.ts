import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { pace } from '../../bundle';
import { matcherFor } from '../matcher';
import type { Catalogue } from '../rule';
import type { Part } from './chunks';
import { planOf, scanOnePart, type PartScan } from './parts';
import type { FileScan, ScanRequest } from './results';

export interface ScanOptions {
  signal?: AbortSignal;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
  /** The built `worker.ts`. Without it, only the calling thread scans. */
  workerScript?: string;
  /** Cores to leave to other programs. */
  spareCores?: number;
}

/** Less than this is scanned before a worker would have started. */
const bytesPerThread = 12 * 1024 * 1024;
const maxThreads = 4;

function bytesOf({ start, end, from }: Part): number {
  return Math.max(0, end - (from?.offset ?? start));
}

/** One result for each request, in order. Rejects when the signal aborts. */
export async function scanFiles(
  catalogue: Catalogue,
  requests: ScanRequest[],
  { signal, onProgress, workerScript, spareCores = 0 }: ScanOptions = {},
): Promise<FileScan[]> {
  const plans = requests.map(planOf);
  const queue = plans.flatMap(({ parts }) => parts).sort((a, b) => bytesOf(a) - bytesOf(b));
  const total = queue.reduce((sum, part) => sum + bytesOf(part), 0);
  const results = new Map<Part, PartScan>();
  let done = 0;

  async function drain(scan: (part: Part) => Promise<PartScan>): Promise<void> {
    for (let part = queue.pop(); part; part = queue.pop()) {
      signal?.throwIfAborted();
      const bytes = bytesOf(part);
      results.set(part, await scan(part));
      onProgress?.((done += bytes), total);
    }
  }

  const threads = Math.min(
    availableParallelism() - spareCores,
    maxThreads,
    queue.length,
    Math.floor(total / bytesPerThread),
  );
  const workers = Array.from(
    { length: workerScript ? Math.max(0, threads - 1) : 0 },
    () => new Worker(workerScript!, { workerData: catalogue }),
  );
  try {
    await Promise.all([
      ...workers.map((worker) =>
        drain(async (part) => {
          worker.postMessage(part);
          return ((await once(worker, 'message', { signal })) as [PartScan])[0];
        }),
      ),
      drain(async (part) => {
        await pace();
        return scanOnePart(matcherFor(catalogue), part, signal);
      }),
    ]);
  } finally {
    queue.length = 0;
    for (const worker of workers) void worker.terminate();
  }
  return plans.map((plan) => plan.join(plan.parts.map((part) => results.get(part)!)));
}

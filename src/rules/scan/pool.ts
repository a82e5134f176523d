import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { matcherFor } from '../matcher';
import type { Catalogue } from '../rule';
import type { Part } from './chunks';
import { joinParts, partsOf, scanOnePart } from './parts';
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

/** One result for each request, in order. Rejects when the signal aborts. */
export async function scanFiles(
  catalogue: Catalogue,
  requests: ScanRequest[],
  { signal, onProgress, workerScript, spareCores = 0 }: ScanOptions = {},
): Promise<FileScan[]> {
  const files = requests.map(partsOf);
  const queue = files.flat().sort((a, b) => a.end - a.start - (b.end - b.start));
  const total = requests.reduce((sum, { size }) => sum + size, 0);
  const results = new Map<Part, FileScan>();
  let done = 0;

  async function drain(scan: (part: Part) => Promise<FileScan>): Promise<void> {
    for (let part = queue.pop(); part; part = queue.pop()) {
      signal?.throwIfAborted();
      results.set(part, await scan(part));
      onProgress?.((done += part.end - part.start), total);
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
          return ((await once(worker, 'message', { signal })) as [FileScan])[0];
        }),
      ),
      drain(async (part) => {
        await setImmediate();
        return scanOnePart(matcherFor(catalogue), part, signal);
      }),
    ]);
  } finally {
    queue.length = 0;
    for (const worker of workers) void worker.terminate();
  }
  return files.map((parts) => joinParts(parts.map((part) => results.get(part)!)));
}

/** A thread of the scan: it answers each part that it is sent with that part's result. */
import { parentPort, workerData } from 'node:worker_threads';
import { Matcher } from '../matcher';
import type { Catalogue } from '../rule';
import type { Part } from './chunks';
import { scanOnePart } from './parts';

const matcher = new Matcher(workerData as Catalogue);

parentPort?.on('message', (part: Part) => {
  void scanOnePart(matcher, part).then((result) => parentPort?.postMessage(result));
});

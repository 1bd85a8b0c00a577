import { parentPort, workerData } from 'node:worker_threads';
import { describe, type Reading } from './describe.js';
import { Unreadable, type Description } from './description.js';

export type Outcome = { readonly description: Description } | Pick<Unreadable, 'code' | 'message'>;

const outcome = await describe(workerData as Reading).then(
  (description): Outcome => ({ description }),
  (error: unknown): Outcome => {
    if (error instanceof Unreadable) return { code: error.code, message: error.message };
    throw error;
  },
);
parentPort?.postMessage(outcome);

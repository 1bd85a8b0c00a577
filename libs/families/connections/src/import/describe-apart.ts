import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Refusal } from '@remit/kernel';
import type { Reading } from '../description/describe.js';
import type { Description } from '../description/description.js';
import type { Outcome } from '../description/worker.js';

const SECONDS = 25;
const MEGABYTES = 1536;

/** Reads a description in a thread of its own, so that calls go on meanwhile and no file can exhaust the server. */
export async function describeApart(reading: Reading): Promise<Description> {
  const worker = new Worker(new URL('../description/worker.js', import.meta.url), {
    workerData: reading,
    resourceLimits: { maxOldGenerationSizeMb: MEGABYTES, maxYoungGenerationSizeMb: 96 },
  });
  try {
    const [outcome] = (await once(worker, 'message', { signal: AbortSignal.timeout(SECONDS * 1000) })) as [Outcome];
    if ('description' in outcome) return outcome.description;
    throw new Refusal(
      outcome.code,
      `The description cannot be read. ${outcome.message.replaceAll('\0', '').toWellFormed()}`,
    );
  } catch (error) {
    const { code } = error as { code?: string };
    if (code !== 'ABORT_ERR' && code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new Refusal(
      'too_large',
      `Reading the description takes more than ${SECONDS} s or ${MEGABYTES} MB. Split it.`,
    );
  } finally {
    void worker.terminate();
  }
}

// One workspace's flood, from a thread of its own so that it does not hold up the client that measures beside it.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import type { Actor, Answer } from '@remit/testing';
import { Pool } from 'undici';

export interface Flood {
  readonly connections: number;
  readonly tool: string;
  readonly params: object;
}

/** How many answers a second had each status or refusal. */
export type Rates = Record<string, number>;

const WARM_UP_MS = 2_000;

/** Does the work while each connection calls again as soon as it is answered, and pays no heed to `Retry-After`. */
export async function duringFlood<Result>(
  { origin, headers }: Actor,
  flood: Flood,
  work: () => Promise<Result>,
): Promise<{ result: Result; rates: Rates }> {
  const worker = new Worker(new URL(import.meta.url), { workerData: { origin, headers, ...flood } });
  const finished = once(worker, 'exit');
  await once(worker, 'message');
  const result = await work();
  worker.postMessage('stop');
  const [rates] = (await once(worker, 'message')) as [Rates];
  await finished;
  return { result, rates };
}

async function pour({ origin, headers, connections, tool, params }: Flood & Actor): Promise<void> {
  const pool = new Pool(origin, { connections, connectTimeout: 60_000 });
  const call = { method: 'POST', path: `/api/v1/${tool}`, headers, body: JSON.stringify(params) } as const;
  const [counts, state] = [new Map<string, number>(), { stopped: false }];
  const connection = async (): Promise<void> => {
    while (!state.stopped) {
      const { status, error = 'unknown' } = (await (await pool.request(call)).body.json()) as Answer;
      counts.set(status ?? error, (counts.get(status ?? error) ?? 0) + 1);
    }
  };
  const pouring = Promise.all(Array.from({ length: connections }, connection));
  await sleep(WARM_UP_MS);
  counts.clear();
  const began = performance.now();
  if (!parentPort) return;
  parentPort.postMessage('flooding');
  await once(parentPort, 'message');
  state.stopped = true;
  const seconds = (performance.now() - began) / 1000;
  const rates = Object.fromEntries([...counts].map(([name, count]) => [name, count / seconds]));
  await pouring;
  await pool.close();
  parentPort.postMessage(rates);
}

if (!isMainThread) await pour(workerData as Flood & Actor);

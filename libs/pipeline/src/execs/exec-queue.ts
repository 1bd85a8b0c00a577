import { Injectable, Logger } from '@nestjs/common';
import { Endpoint } from '@remit/database';
import { Config } from '@remit/platform';
import { createPostgresBackend, Queue, Worker, type Job, type JobsOptions } from 'bullmq';

const QUEUE = 'execs';
const WORKER = { concurrency: 16, lockDuration: 10_000, stalledInterval: 5_000 };
const JOB = { removeOnComplete: true, removeOnFail: true };

export interface ExecKey {
  readonly workspace_id: string;
  readonly id: string;
}

/** What queues and workers have in common, whichever store is behind them. */
interface Backed {
  on(event: 'error', listener: (error: Error) => void): unknown;
  close(): Promise<void>;
}

interface Jobs extends Backed {
  addBulk(jobs: { name: string; data: ExecKey; opts: JobsOptions }[]): Promise<unknown>;
}

/** BullMQ, on Redis if there is one and otherwise on PostgreSQL. A job is only an exec's id, so losing one loses nothing. */
@Injectable()
export class ExecQueue {
  private queue: Jobs | undefined;
  private worker: Backed | undefined;
  private lastComplaint = '';

  constructor(
    private readonly config: Config,
    private readonly endpoint: Endpoint,
  ) {}

  /** Opens the queue, and with a `run` also works on it. */
  open(run?: (key: ExecKey) => Promise<void>): void {
    const process = run && ((job: Job<ExecKey>) => run(job.data));
    const url = this.config.settings.REDIS_URL;
    if (url === undefined) {
      const connection = { ...this.endpoint.owner, max: 2, migrate: true };
      this.queue = new Queue(QUEUE, { connection }, createPostgresBackend);
      this.worker = process && new Worker(QUEUE, process, { connection, ...WORKER }, createPostgresBackend);
    } else {
      this.queue = new Queue(QUEUE, { connection: { url, enableOfflineQueue: false } });
      this.worker = process && new Worker(QUEUE, process, { connection: { url }, ...WORKER });
    }
    this.queue.on('error', (error) => this.complain(error));
    this.worker?.on('error', (error) => this.complain(error));
  }

  /** Best effort: the housekeeping offers every open exec again until it has ended. */
  wake(keys: readonly ExecKey[]): void {
    if (keys.length === 0) return;
    this.queue
      ?.addBulk(keys.map((key) => ({ name: 'exec', data: key, opts: { ...JOB, jobId: key.id } })))
      .catch((error: unknown) => this.complain(error));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.worker?.close(), this.queue?.close()]);
  }

  /** An outage repeats one error many times a second. */
  private complain(error: unknown): void {
    if (String(error) !== this.lastComplaint) Logger.warn(String(error), 'Queue');
    this.lastComplaint = String(error);
  }
}

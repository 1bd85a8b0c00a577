import { Logger } from '@nestjs/common';
import type { Endpoint } from '@remit/database';
import type { Config } from '@remit/platform';
import { createPostgresBackend, Queue, Worker, type Job, type JobsOptions } from 'bullmq';

const WORKER = { concurrency: 64, lockDuration: 10_000, stalledInterval: 5_000 };
const JOB = { removeOnComplete: true, removeOnFail: true };

/** What queues and workers have in common, whichever store is behind them. */
interface Backed {
  on(event: 'error', listener: (error: Error) => void): unknown;
  close(): Promise<void>;
}

interface Jobs<Data> extends Backed {
  addBulk(jobs: { name: string; data: Data; opts: JobsOptions }[]): Promise<unknown>;
}

/** BullMQ, on Redis if there is one and otherwise on PostgreSQL. A job only names a row, so losing one loses nothing. */
export class JobQueue<Data> {
  private queue: Jobs<Data> | undefined;
  private worker: Backed | undefined;
  private lastComplaint = '';

  constructor(
    private readonly name: string,
    private readonly config: Config,
    private readonly endpoint: Endpoint,
  ) {}

  /** Opens the queue, and with a `run` also works on it. */
  open(run?: (data: Data) => void | Promise<void>): void {
    const { name } = this;
    const process = run && (async (job: Job<Data>) => run(job.data));
    const url = this.config.settings.REDIS_URL;
    if (url === undefined) {
      const connection = { ...this.endpoint.owner, max: 2, migrate: true };
      this.queue = new Queue(name, { connection }, createPostgresBackend);
      this.worker = process && new Worker(name, process, { connection, ...WORKER }, createPostgresBackend);
    } else {
      this.queue = new Queue(name, { connection: { url, enableOfflineQueue: false } });
      this.worker = process && new Worker(name, process, { connection: { url }, ...WORKER });
    }
    this.queue.on('error', (error) => this.complain(error));
    this.worker?.on('error', (error) => this.complain(error));
  }

  /** Best effort: a sweep of the rows finds the work of a job that is lost. A queued id is not added twice. */
  offer(jobs: readonly { data: Data; jobId: string; delay?: number }[]): void {
    if (jobs.length === 0) return;
    this.queue
      ?.addBulk(jobs.map(({ data, ...options }) => ({ name: this.name, data, opts: { ...JOB, ...options } })))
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

import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Database, Endpoint } from '@remit/database';
import { newId } from '@remit/kernel';
import { Background, JobQueue } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Apps } from '../app/apps.js';
import { requireRelease } from '../release/releases.js';
import { Runner } from '../runner/runner.js';
import { ScheduleRuns, type NewRun } from './schedule-runs.js';
import { Schedules, type Due } from './schedules.js';

const CLOSE_MS = 2_000;
const LOOK_MS = 3_000;
const AHEAD_MS = 10_000;
const LATE_MS = 1_000;

const complain = (error: unknown): void => Logger.error(String(error), undefined, 'Schedules');

/** Gives BullMQ a delayed job for each due time shortly before it comes, and starts the run when the job fires. */
@Injectable()
export class ScheduleClock implements OnModuleDestroy {
  private readonly queue: JobQueue<Due>;
  private readonly startedAt = new Date();
  private state: 'idle' | 'open' | 'closed' = 'idle';
  private tidied = false;

  constructor(
    config: Config,
    endpoint: Endpoint,
    background: Background,
    private readonly database: Database,
    private readonly apps: Apps,
    private readonly schedules: Schedules,
    private readonly runs: ScheduleRuns,
    private readonly runner: Runner,
  ) {
    this.queue = new JobQueue('schedules', config, endpoint);
    if (!config.hasRole('runner')) return;
    background.assign(LOOK_MS, () => this.look());
    schedules.onChange = () => void this.look().catch(complain);
  }

  async onModuleDestroy(): Promise<void> {
    this.state = 'closed';
    // While Redis is away, a queue may never close. The rows have all that it knows.
    await Promise.race([this.queue.close(), sleep(CLOSE_MS)]);
  }

  private async look(): Promise<void> {
    if (!this.tidied) await this.database.instance('SELECT interrupt_schedule_runs($1)', [this.startedAt]);
    this.tidied = true;
    const due = await this.database.instance<Due>('SELECT * FROM due_schedules($1)', [new Date(Date.now() + AHEAD_MS)]);
    if (due.length === 0) return;
    // Only the process that has the apps takes these jobs.
    await this.runner.machine();
    if (this.state === 'closed') return;
    if (this.state === 'idle') this.queue.open((data) => this.fire(data));
    this.state = 'open';
    this.queue.offer(
      due.map((data) => ({
        data,
        jobId: `${data.id}-${data.dueMs}`,
        delay: Math.ceil(Math.max(0, data.dueMs - Date.now())),
      })),
    );
    // The queue is away, or lost the job.
    for (const late of due.filter(({ dueMs }) => dueMs < Date.now() - LATE_MS)) await this.fire(late);
  }

  /** The job ends once the run has begun, so that long runs keep no other schedule waiting. */
  private async fire(due: Due): Promise<void> {
    const run = await this.database.transaction(due.workspaceId, async (tx): Promise<NewRun | undefined> => {
      const schedule = await this.schedules.claim(tx, due);
      if (!schedule) return undefined;
      const { appId, name } = schedule;
      const [{ label }, { commit }] = await Promise.all([this.apps.byId(tx, appId), requireRelease(tx, appId)]);
      const claimed = { id: newId(), appId, label, name, branch: null, commit, dueAt: new Date(due.dueMs) };
      this.runs.begin(tx, claimed);
      return claimed;
    });
    if (run) this.runs.perform(due.workspaceId, run).catch(complain);
  }
}

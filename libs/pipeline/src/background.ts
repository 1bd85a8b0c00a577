import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { Database, refusalIn, Signals } from '@remit/database';
import { Config } from '@remit/platform';
import { Approvals } from './approvals/approvals.js';
import { ExecQueue, type ExecKey } from './execs/exec-queue.js';
import { ExecRunner } from './execs/exec-runner.js';
import { Outcomes } from './outcomes.js';

const SWEEP_MS = 3_000;
const HOUSEKEEPING_MS = 3_600_000;

/** What a serving process does besides answering calls. A `remit` command does none of it. */
@Injectable()
export class Background {
  private readonly stopping = new AbortController();
  private readonly chores: [intervalMs: number, chore: () => Promise<void>][] = [];
  private readonly loops: Promise<void>[] = [];

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly queue: ExecQueue,
    private readonly runner: ExecRunner,
    private readonly approvals: Approvals,
    private readonly outcomes: Outcomes,
  ) {}

  /** Makes the audit trail's coming months, and drops keys and credentials that have expired. */
  async keepHouse(): Promise<void> {
    await this.database.instance('SELECT keep_house()');
  }

  async start(): Promise<void> {
    const works = this.config.hasRole('worker');
    await this.signals.listen();
    this.queue.open(works ? (key) => this.runner.run(key) : undefined);
    this.every(HOUSEKEEPING_MS, () => this.keepHouse());
    if (!works) return;
    this.every(SWEEP_MS, () => this.sweep());
    for (const chore of this.chores) this.every(...chore);
  }

  /** Lists a chore for every worker to run at intervals, from the time that it starts. */
  assign(intervalMs: number, chore: () => Promise<void>): void {
    this.chores.push([intervalMs, chore]);
  }

  /** Runs a chore now and then again at intervals, until shutdown. A failure is logged, and the next turn comes. */
  every(intervalMs: number, chore: () => Promise<void>): void {
    const { signal } = this.stopping;
    const loop = async (): Promise<void> => {
      do {
        await chore().catch((error: unknown) => {
          if (refusalIn(error)?.code !== 'unavailable') Logger.error(String(error), undefined, 'Background');
        });
      } while (await sleep(intervalMs, true, { signal }).catch(() => false));
    };
    this.loops.push(loop());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.outcomes.releaseAll();
    await Promise.all([...this.loops, this.queue.close()]);
  }

  /** Rebuilds a lost queue from the outbox, and closes the approvals that nobody answered in time. */
  private async sweep(): Promise<void> {
    this.queue.wake(await this.database.instance<ExecKey>('SELECT * FROM open_execs()'));
    for (const { workspace_id, id } of await this.database.instance<ExecKey>('SELECT * FROM overdue_approvals()')) {
      await this.database.transaction(workspace_id, async (tx) => {
        const approval = await this.approvals.lock(tx, id);
        if (approval?.status === 'waiting') await this.approvals.refuse(tx, approval, 'expired', { by: null });
      });
    }
  }
}

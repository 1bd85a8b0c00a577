import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, Signals } from '@remit/database';
import { Config } from '@remit/platform';
import { Approvals } from './approvals/approvals.js';
import { ExecQueue, type ExecKey } from './execs/exec-queue.js';
import { ExecWorker } from './execs/exec-worker.js';
import { Outcomes } from './outcomes.js';
import { reportUnlessPassing } from './passing.js';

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
    private readonly worker: ExecWorker,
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
    this.queue.open(works ? (key) => this.worker.take(key) : undefined);
    this.every(HOUSEKEEPING_MS, () => this.keepHouse());
    if (!works) return;
    this.every(SWEEP_MS, () => this.worker.sweep());
    this.every(SWEEP_MS, () => this.expireApprovals());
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
        await chore().catch(reportUnlessPassing);
      } while (await sleep(intervalMs, true, { signal }).catch(() => false));
    };
    this.loops.push(loop());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.outcomes.releaseAll();
    await Promise.all([...this.loops, this.worker.stop(), this.queue.close()]);
  }

  private async expireApprovals(): Promise<void> {
    for (const { workspace_id, id } of await this.database.instance<ExecKey>('SELECT * FROM overdue_approvals()')) {
      await this.database.transaction(workspace_id, async (tx) => {
        const approval = await this.approvals.lock(tx, id);
        if (approval?.status === 'waiting') await this.approvals.refuse(tx, approval, 'expired', { by: null });
      });
    }
  }
}

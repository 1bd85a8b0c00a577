import { Injectable } from '@nestjs/common';
import { Database, Leases, Overloaded, Signals, type Signal } from '@remit/database';
import { Config, Turns } from '@remit/platform';
import { reportUnlessPassing } from '../passing.js';
import type { ExecKey } from './exec-queue.js';
import { ExecRunner } from './exec-runner.js';

/** One that waits longer is dropped, and found again by a sweep. */
const AT_ONCE = { shared: 64, spare: 16, waitMs: 30_000, late: () => new Overloaded() };

/** A process can have the runner's role and not its files, as `remit stdio` beside a server. It then keeps out of the way. */
const KEEP_OUT_MS = 1_000;

/** Decides which execs this process runs: each in one process at a time, and fairly between workspaces. */
@Injectable()
export class ExecWorker {
  private readonly turns = new Turns(AT_ONCE);
  private readonly taken = new Map<string, Promise<void>>();
  private stopping = false;
  private passedOnAt = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly leases: Leases,
    private readonly runner: ExecRunner,
    signals: Signals,
    config: Config,
  ) {
    if (!config.hasRole('runner')) return;
    signals.subscribe(({ topic, workspace, id }) => {
      if (topic !== 'runner' || performance.now() - this.passedOnAt < KEEP_OUT_MS) return;
      if (workspace && id) this.take({ workspace_id: workspace, id });
    });
  }

  /** Runs the exec in its turn, unless it has ended or is under way by then. So it may be offered any number of times. */
  take(key: ExecKey): void {
    if (this.stopping || this.taken.has(key.id)) return;
    const work = this.work(key).catch(reportUnlessPassing);
    this.taken.set(
      key.id,
      work.finally(() => this.taken.delete(key.id)),
    );
  }

  /** Finds the execs that the queue lost, whose process died, or that have to be tried again. */
  async sweep(): Promise<void> {
    for (const key of await this.database.instance<ExecKey>('SELECT * FROM open_execs()')) this.take(key);
  }

  /** Starts no more, and waits for those under way. */
  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.taken.values());
  }

  private async work(key: ExecKey): Promise<void> {
    const { workspace_id: workspace, id } = key;
    await this.turns.take(workspace);
    try {
      if (this.stopping) return;
      if ((await this.leases.holding(id, () => this.runner.run(key))) !== 'for the runner') return;
      this.passedOnAt = performance.now();
      const signal: Signal = { topic: 'runner', workspace, id };
      await this.database.instance(`SELECT pg_notify('remit', $1)`, [JSON.stringify(signal)]);
    } finally {
      this.turns.giveBack(workspace);
    }
  }
}

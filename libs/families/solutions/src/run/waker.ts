import { Injectable } from '@nestjs/common';
import { Database, Signals } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Batcher } from '@remit/platform';
import { endingStep, Runs } from './runs.js';
import type { Run } from './run.shapes.js';

const SWEEP_MS = 5_000;

const LOST = 'Its work was cancelled, or whoever triggered it may no longer do so.';

/** Lets runs go on when the call that they wait for has ended. Signals make that prompt, and a sweep makes it sure. */
@Injectable()
export class Waker {
  private works = false;
  private readonly sweeps = new Batcher<null, void>(async () => {
    await this.sweep();
    return () => undefined;
  });

  constructor(
    private readonly database: Database,
    private readonly runs: Runs,
    signals: Signals,
    background: Background,
  ) {
    background.assign(SWEEP_MS, () => {
      this.works = true;
      return this.sweeps.submit(null);
    });
    signals.subscribe(({ topic }) => {
      if (this.works && (topic === 'exec' || topic === 'approval')) this.sweeps.submit(null).catch(() => undefined);
    });
  }

  private async sweep(): Promise<void> {
    for (const due of await this.database.instance<Pick<Run, 'workspace_id' | 'id' | 'turn'>>(
      'SELECT * FROM due_runs()',
    )) {
      await this.database.transaction(due.workspace_id, async (tx) => {
        const run = await this.runs.find(tx, due.id);
        if (run?.turn !== due.turn) return;
        if (run.status === 'waiting') await this.runs.resume(tx, run);
        else
          await this.runs.update(tx, run, {
            status: 'failed',
            steps: endingStep(run, { outcome: 'failed', note: LOST }),
          });
      });
    }
  }
}

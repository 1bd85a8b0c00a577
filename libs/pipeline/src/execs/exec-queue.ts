import { Injectable } from '@nestjs/common';
import { Endpoint } from '@remit/database';
import { Config } from '@remit/platform';
import { JobQueue } from '../job-queue.js';

export interface ExecKey {
  readonly workspace_id: string;
  readonly id: string;
}

/** Wakes a worker for each open exec. */
@Injectable()
export class ExecQueue extends JobQueue<ExecKey> {
  private runHere: ((key: ExecKey) => void) | undefined;

  constructor(config: Config, endpoint: Endpoint) {
    super('execs', config, endpoint);
  }

  override open(run?: (key: ExecKey) => void): void {
    this.runHere = run;
    super.open(run);
  }

  /** A process that is a worker also begins at once, which saves the queue's 10 ms. The lease decides who runs it. */
  wake(keys: readonly ExecKey[]): void {
    for (const key of keys) this.runHere?.(key);
    this.offer(keys.map((key) => ({ data: key, jobId: key.id })));
  }
}

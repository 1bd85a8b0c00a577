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
  constructor(config: Config, endpoint: Endpoint) {
    super('execs', config, endpoint);
  }

  wake(keys: readonly ExecKey[]): void {
    this.offer(keys.map((key) => ({ data: key, jobId: key.id })));
  }
}

import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@remit/database';
import type { Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Audit } from '../audit/audit.js';
import { Execs } from '../execs/execs.js';
import { LongWork, Postponed } from '../execs/long-work.js';
import { Idempotency } from '../idempotency.js';
import { metaOf } from './replies.js';

/** The transaction of a call: its work, its key, the end of its exec and its audit row stand or fall together. */
@Injectable()
export class Commits {
  constructor(
    private readonly database: Database,
    private readonly keys: Idempotency,
    private readonly execs: Execs,
    private readonly longWork: LongWork,
    private readonly audit: Audit,
  ) {}

  async commit(admitted: Admitted, work: (tx: Transaction) => Promise<Reply>): Promise<Reply> {
    const { workspaceId, execId, dryRun, trace } = admitted;
    const key = dryRun ? undefined : admitted.key;
    try {
      return await this.database.transaction(workspaceId, async (tx) => {
        const first = key === undefined ? undefined : await this.keys.recall(tx, admitted, key);
        if (first) {
          trace.correlationId = first.meta.correlation_id;
          this.audit.commitWith(tx, trace, 'replayed');
          return first;
        }

        const reply = await (execId === undefined ? work(tx) : this.longWork.run(tx, execId, () => work(tx)));
        if (execId !== undefined) this.execs.concern(tx, execId, trace.concerns);
        if (key !== undefined) this.keys.remember(tx, admitted, key, reply);
        this.audit.commitWith(tx, trace, dryRun && reply.status === 'done' ? 'dry_run' : reply.status);
        return reply;
      });
    } catch (error) {
      if (!(error instanceof Postponed)) throw error;
      const params = { ...admitted.input, ...(dryRun && { dry_run: true }) };
      return this.commit(admitted, (tx) => this.execs.startWork(tx, 'postponed', trace, metaOf(admitted), params));
    }
  }
}

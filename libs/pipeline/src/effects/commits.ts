import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@remit/database';
import type { Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Audit } from '../audit/audit.js';
import { Execs } from '../execs/execs.js';
import { Idempotency } from '../idempotency.js';

/** The transaction of a call: its work, its key, the end of its approval and its audit row stand or fall together. */
@Injectable()
export class Commits {
  constructor(
    private readonly database: Database,
    private readonly keys: Idempotency,
    private readonly execs: Execs,
    private readonly audit: Audit,
  ) {}

  commit(admitted: Admitted, work: (tx: Transaction) => Promise<Reply>): Promise<Reply> {
    const { workspaceId, approval, key, trace } = admitted;
    return this.database.transaction(workspaceId, async (tx) => {
      if (approval) await this.execs.claim(tx, approval.id);

      const first = key === undefined ? undefined : await this.keys.recall(tx, admitted, key);
      if (first) {
        trace.correlationId = first.meta.correlation_id;
        this.audit.commitWith(tx, trace, 'replayed');
        return first;
      }

      const reply = await work(tx);
      if (key !== undefined) this.keys.remember(tx, admitted, key, reply);
      if (approval) this.execs.end(tx, approval.id, reply);
      this.audit.commitWith(tx, trace, reply.status);
      return reply;
    });
  }
}

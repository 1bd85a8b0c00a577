import { Injectable, Logger } from '@nestjs/common';
import { Database, refusalIn, unavailable, type Transaction } from '@remit/database';
import { Refusal, type RefusalCode } from '@remit/kernel';
import { Batcher } from '@remit/platform';
import type { Outcome, Trace } from './trace.js';

const APPEND = 'SELECT append_events($1)';

function rowOf(trace: Trace, outcome: Outcome, refusal?: RefusalCode): object {
  return {
    workspace_id: trace.workspaceId,
    correlation_id: trace.correlationId,
    person_id: trace.personId,
    grant_id: trace.grantId,
    authorized: trace.authorized,
    tool: trace.tool,
    tool_version: trace.version,
    permission: trace.permission,
    effect: trace.effect,
    outcome,
    refusal,
    affected: outcome === 'done' ? trace.affected : 0,
    approval_id: trace.approvalId,
    ...trace.concerns,
  };
}

/** The refusal to give for an error. A fault of ours is logged, and its caller learns only the correlation id. */
export function refusalFor(error: unknown, correlationId: string): Refusal {
  const known = refusalIn(error);
  if (!known) {
    const stack = error instanceof Error ? error.stack : String(error);
    Logger.error({ event: 'A call failed.', correlation_id: correlationId }, stack, 'Pipeline');
  }
  return (known ?? new Refusal('internal', 'Remit failed. Quote the correlation id to its operator.')).of(
    correlationId,
  );
}

/** No audit row, no result: every path out of the pipeline passes through here first. */
@Injectable()
export class Audit {
  private readonly groupCommit = new Batcher<object, void>(async (rows) => {
    const failures = await this.append(rows);
    return (row) => {
      if (failures.has(row)) throw unavailable();
    };
  });

  constructor(private readonly database: Database) {}

  /** Makes the row part of a change, so that the two commit together. */
  commitWith(tx: Transaction, trace: Trace, outcome: Outcome, refusal?: RefusalCode): void {
    tx.send(APPEND, [JSON.stringify([rowOf(trace, outcome, refusal)])]);
  }

  /** Resolves once the row is durable. Rows of concurrent calls share one commit. */
  record(trace: Trace, outcome: Outcome, refusal?: RefusalCode): Promise<void> {
    return this.groupCommit.submit(rowOf(trace, outcome, refusal));
  }

  /** Records a failure, and returns the refusal that its caller should get. */
  async refused(trace: Trace, error: unknown): Promise<Refusal> {
    const refusal = refusalFor(error, trace.correlationId);
    try {
      await this.record(trace, 'refused', refusal.code);
      return refusal;
    } catch {
      return refusal.code === 'outcome_unknown' ? refusal : unavailable().of(trace.correlationId);
    }
  }

  /** Returns the rows that could not be written. One bad row does not take its batch with it. */
  private async append(rows: readonly object[]): Promise<ReadonlySet<object>> {
    try {
      await this.database.instance(APPEND, [JSON.stringify(rows)]);
      return new Set();
    } catch (error) {
      if (refusalIn(error)) return new Set(rows);
      if (rows.length > 1) {
        const singly = await Promise.all(rows.map((row) => this.append([row])));
        return new Set(singly.flatMap((failed) => [...failed]));
      }
      Logger.error(`An audit row was not written: ${String(error)}`, undefined, 'Audit');
      return new Set(rows);
    }
  }
}

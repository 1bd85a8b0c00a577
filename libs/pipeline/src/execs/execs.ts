import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import { newId, Refusal, type Meta, type Reply } from '@remit/kernel';
import type { Approval } from '../approvals/approval.entity.js';
import type { Concerns, Deferred, Trace } from '../audit/trace.js';
import { running } from '../effects/replies.js';
import { ExecQueue } from './exec-queue.js';
import { Exec } from './exec.entity.js';

/** Thrown when a second runner reaches an exec. It has nothing to do and nothing to report. */
export class AlreadyEnded extends Error {}

type NewExec = Pick<Exec, 'id' | 'kind' | 'approvalId' | 'payload'> & Partial<Pick<Exec, 'sandboxed'>>;

/** The outbox. Its rows are the truth; the queue only wakes a worker. */
@Injectable()
export class Execs {
  private readonly sandboxChecks: ((tx: Transaction) => Promise<void>)[] = [];
  private readonly sandboxListeners: ((exec: Exec, ms: number) => void)[] = [];

  constructor(private readonly queue: ExecQueue) {}

  /** @param check May refuse the call that would start a sandboxed exec. */
  beforeSandbox(check: (tx: Transaction) => Promise<void>): void {
    this.sandboxChecks.push(check);
  }

  /** @param listener Learns how long a sandboxed exec ran, however it ended. */
  afterSandbox(listener: (exec: Exec, ms: number) => void): void {
    this.sandboxListeners.push(listener);
  }

  ran(exec: Exec, ms: number): void {
    if (exec.sandboxed) for (const listener of this.sandboxListeners) listener(exec, ms);
  }

  find(db: Session, id: string): Promise<Exec | null> {
    return db.orm.findOneBy(Exec, { workspaceId: db.workspace, id });
  }

  /** Finds an exec and keeps anyone else from ending it. */
  lock(tx: Transaction, id: string): Promise<Exec | null> {
    return tx.orm.findOne(Exec, { where: { workspaceId: tx.workspace, id }, lock: { mode: 'pessimistic_write' } });
  }

  startApproved(tx: Transaction, approval: Approval): Promise<void> {
    return this.start(tx, approval, { id: approval.id, kind: 'approved', approvalId: approval.id, payload: null });
  }

  /** @param payload What the tool's `perform` gets, or the parameters of a postponed call. */
  async startWork(
    tx: Transaction,
    kind: 'outside' | 'postponed',
    trace: Trace,
    meta: Meta,
    payload: object,
    sandboxed = false,
  ): Promise<Reply> {
    const { personId, approvalId } = trace;
    if (personId === null) throw new Error('An exec runs as a person.');
    if (sandboxed) for (const check of this.sandboxChecks) await check(tx);
    const id = newId();
    await this.start(tx, Object.assign({}, trace, { personId }), { id, kind, approvalId, payload, sandboxed });
    return running(meta, id, 0);
  }

  /** Takes the exec for this transaction, so that it ends once however many runners reach it. */
  async claim(tx: Transaction, id: string): Promise<void> {
    const open = await tx.first(
      'SELECT FROM exec WHERE workspace_id = $1 AND id = $2 AND ended_at IS NULL FOR UPDATE',
      [tx.workspace, id],
    );
    if (!open) throw new AlreadyEnded();
  }

  advance(tx: Transaction, id: string, progress: number): void {
    tx.send(
      `UPDATE exec SET state = 'running', progress = $3 WHERE workspace_id = $1 AND id = $2 AND ended_at IS NULL`,
      [tx.workspace, id, progress],
    );
  }

  /** Notes what the work turned out to be about, which a caller must still reach to get its result. */
  concern(tx: Transaction, id: string, concerns: Concerns): void {
    tx.send('UPDATE exec SET concerns = $3 WHERE workspace_id = $1 AND id = $2', [
      tx.workspace,
      id,
      JSON.stringify(concerns),
    ]);
  }

  end(tx: Transaction, id: string, outcome: Reply | Refusal): void {
    const json = JSON.stringify(outcome);
    const failure = outcome instanceof Refusal && (outcome.code === 'cancelled' ? 'cancelled' : 'failed');
    tx.send(
      `UPDATE exec SET state = $3, reply = $4, refusal = $5, ended_at = now(),
         progress = CASE WHEN $3 = 'done' THEN 1 ELSE progress END
       WHERE workspace_id = $1 AND id = $2`,
      [tx.workspace, id, ...(failure ? [failure, null, json] : ['done', json, null])],
    );
  }

  private async start(tx: Transaction, call: Deferred, exec: NewExec): Promise<void> {
    const { workspaceId, personId, grantId, nested, correlationId, tool, concerns } = call;
    await tx.orm.insert(Exec, {
      ...exec,
      workspaceId,
      personId,
      grantId,
      nested,
      correlationId,
      tool,
      concerns,
      state: 'queued',
    });
    tx.afterCommit(() => this.queue.wake([{ workspace_id: workspaceId, id: exec.id }]));
  }
}

import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import { policyOf } from '@remit/identity';
import { fingerprint, type RefusalCode } from '@remit/kernel';
import { Config } from '@remit/platform';
import { IsNull, MoreThan } from 'typeorm';
import { fingerprintOf, type Admitted } from '../admission.js';
import { Audit } from '../audit/audit.js';
import { Trace } from '../audit/trace.js';
import { Catalogue } from '../catalogue/catalogue.js';
import type { Diff } from '../effects/diff.js';
import { Execs } from '../execs/execs.js';
import { Approval, type ApprovalKind, type ApprovalStatus, type PinnedCall } from './approval.entity.js';

const HOUR_MS = 3_600_000;
const PROPOSAL_HOURS = 14 * 24;
const PAGES: Record<ApprovalKind, string> = { held: 'held', proposal: 'proposals' };

export interface NewApproval {
  readonly id: string;
  readonly kind: ApprovalKind;
  readonly calls: PinnedCall[];
  readonly diff: Diff;
  readonly reason?: string;
}

export interface Answer {
  readonly by: string | null;
  readonly reason?: string;
}

/** A waiting approval of the very same request. */
export type Twin = Pick<Approval, 'workspaceId' | 'id' | 'diffHash' | 'correlationId'>;

/** Two keys mean two intended calls, so only a repeat with the same key, or with none, is the same request. */
const requestFingerprint = (admitted: Admitted): string =>
  fingerprint([fingerprintOf(admitted), admitted.caller.grant?.id, admitted.key]);

/** The life of an approval: opened once, ended once. */
@Injectable()
export class Approvals {
  constructor(
    private readonly config: Config,
    private readonly catalogue: Catalogue,
    private readonly execs: Execs,
    private readonly audit: Audit,
  ) {}

  urlOf({ id, kind }: Pick<Approval, 'id' | 'kind'>): string {
    return `${this.config.publicUrl}/${PAGES[kind]}/${id}`;
  }

  /** An approval that ran out of time counts as expired before the housekeeping has marked it. */
  statusOf({ status, expiresAt }: Approval): ApprovalStatus {
    return status === 'waiting' && expiresAt.getTime() <= Date.now() ? 'expired' : status;
  }

  find(db: Session, id: string): Promise<Approval | null> {
    return db.orm.findOneBy(Approval, { workspaceId: db.workspace, id });
  }

  /** Finds an approval and keeps anyone else from ending it until this transaction is over. */
  lock(tx: Transaction, id: string): Promise<Approval | null> {
    return tx.orm.findOne(Approval, { where: { workspaceId: tx.workspace, id }, lock: { mode: 'pessimistic_write' } });
  }

  /** What waits for this caller's grant. Repeats of the request queue from here until the transaction is over. */
  async waiting(tx: Transaction, admitted: Admitted, kind: ApprovalKind): Promise<{ count: number; twins: Twin[] }> {
    const { caller } = admitted;
    const request = requestFingerprint(admitted);
    tx.lock(`hold ${request}`);
    const all = await tx.orm.find(Approval, {
      select: { workspaceId: true, id: true, fingerprint: true, diffHash: true, correlationId: true },
      where: {
        ...{ workspaceId: tx.workspace, kind, status: 'waiting', personId: caller.person.id },
        grantId: caller.grant?.id ?? IsNull(),
        expiresAt: MoreThan(new Date()),
      },
    });
    return { count: all.length, twins: all.filter((other) => other.fingerprint === request) };
  }

  async open(tx: Transaction, admitted: Admitted, { id, kind, calls, diff, reason }: NewApproval): Promise<Approval> {
    const { tool, caller, trace } = admitted;
    const approval: Approval = {
      ...{ workspaceId: tx.workspace, id, kind, status: 'waiting', tool: tool.name, reason: reason ?? null },
      personId: caller.person.id,
      grantId: trace.grantId,
      nested: trace.nested,
      correlationId: trace.correlationId,
      calls,
      concerns: trace.concerns,
      fingerprint: requestFingerprint(admitted),
      diffHash: diff.hash,
      summary: diff.count > 0 ? diff.summary : `call ${[...new Set(calls.map((call) => call.tool))].join(', ')}`,
      changeCount: diff.count,
      answererRole: tool.spec.answeredBy ?? null,
      ...{ answeredBy: null, answeredAt: null, answerReason: null },
      expiresAt: new Date(
        Date.now() + (kind === 'held' ? policyOf(admitted.seat).heldHours : PROPOSAL_HOURS) * HOUR_MS,
      ),
    };
    await tx.orm.insert(Approval, approval);
    tx.send(
      `INSERT INTO approval_change (workspace_id, approval_id, position, thing_id, version, change)
       SELECT $1, $2, ordinality, (value->>'id')::uuid, (value->>'version')::integer, value
       FROM json_array_elements($3) WITH ORDINALITY`,
      [tx.workspace, id, JSON.stringify(diff.changes)],
    );
    trace.approvalId = id;
    return approval;
  }

  /** The answer commits with an outbox row, so the call runs even if the server stops right after. */
  async allow(tx: Transaction, approval: Approval, answer: Answer): Promise<void> {
    await this.mark(tx, approval, 'allowed', answer);
    await this.execs.startApproved(tx, approval);
  }

  /** Ends an approval without running it, and audits that as the outcome of the call that asked. */
  async refuse(
    tx: Transaction,
    approval: Approval,
    status: ApprovalStatus & RefusalCode,
    answer: Answer,
  ): Promise<void> {
    await this.mark(tx, approval, status, answer);
    const tool = await this.catalogue.findIn({ id: approval.workspaceId, revision: 0 }, approval.tool);
    const trace = Trace.resuming(approval, approval.id, tool);
    this.audit.commitWith(tx, trace, 'refused', status);
  }

  /** Records the answer and starts nothing. */
  async mark(tx: Transaction, { workspaceId, id }: Approval, status: ApprovalStatus, answer: Answer): Promise<void> {
    const ending = { status, answeredBy: answer.by, answeredAt: new Date(), answerReason: answer.reason ?? null };
    await tx.orm.update(Approval, { workspaceId, id }, ending);
  }
}

import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { policyOf, type Caller, type Seat } from '@remit/identity';
import { Approvals, Audit, Trace, type Approval } from '@remit/pipeline';

/** Stands for the tool in the audit row of an answer that was given in the client's own window. */
const IN_CLIENT = '(answer in client)';

/** The person must have permitted it for this very grant, the workspace must not forbid it, and it must widen nothing. */
export function mayAnswerInClient({ grant }: Caller, seat: Seat, approval: Approval): boolean {
  const own = grant !== null && approval.grantId === grant.id && approval.kind === 'held';
  return own && grant.asksInClient && policyOf(seat).askInClient && approval.answererRole === null;
}

@Injectable()
export class ClientAnswers {
  constructor(
    private readonly database: Database,
    private readonly approvals: Approvals,
    private readonly audit: Audit,
  ) {}

  /** Does nothing if the call no longer waits, or the permission to ask has been taken back since the question. */
  give(caller: Caller, seat: Seat, id: string, allowed: boolean): Promise<void> {
    return this.database.transaction(seat.workspace.id, async (tx) => {
      const approval = await this.approvals.lock(tx, id);
      if (!approval || this.approvals.statusOf(approval) !== 'waiting' || !mayAnswerInClient(caller, seat, approval))
        return;

      const answer = { by: caller.person.id };
      if (allowed) await this.approvals.allow(tx, approval, answer);
      else await this.approvals.refuse(tx, approval, 'denied', answer);
      const trace = Trace.of(caller, seat.workspace.slug);
      Object.assign(trace, { tool: IN_CLIENT, effect: 'execute', authorized: 'confirmed', approvalId: id });
      this.audit.commitWith(tx, trace, 'done');
    });
  }
}

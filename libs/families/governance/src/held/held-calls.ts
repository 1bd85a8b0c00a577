import { Injectable } from '@nestjs/common';
import { inPerson } from '@remit/identity';
import { atLeast, Refusal } from '@remit/kernel';
import { Approvals, type Approval, type Call } from '@remit/pipeline';

const notFound = (id: string): Refusal => new Refusal('not_found', `You have no held call ${id}. See held_search.`);

const madeIt = ({ caller }: Call, approval: Approval): boolean =>
  approval.personId === caller.person.id && approval.grantId === (caller.grant?.id ?? null);

/**
 * The ids of the people whose held calls the caller sees and answers in the console: first their own, then those of the service
 * accounts that they are responsible for. Admins stand in for a responsible person who has left.
 */
export async function answersFor({ db, caller, seat }: Call): Promise<string[]> {
  if (!inPerson(caller)) return [caller.person.id];
  const accounts = await db.rows<{ person_id: string }>(
    `SELECT a.person_id FROM member a JOIN member r ON r.workspace_id = a.workspace_id AND r.id = a.responsible_id
     WHERE a.workspace_id = $1 AND NOT a.archived AND (r.id = $2 OR (r.archived AND $3))`,
    [db.workspace, seat.memberId, atLeast(seat.role, 'admin')],
  );
  return [caller.person.id, ...accounts.map(({ person_id }) => person_id)];
}

const isOwn = async (call: Call, { personId }: Approval): Promise<boolean> =>
  (await answersFor(call)).includes(personId);

/** Who may do what with a held call. */
@Injectable()
export class HeldCalls {
  constructor(private readonly approvals: Approvals) {}

  /** Only the grant that made a call gets its result. */
  async toAwait(call: Call, id: string): Promise<Approval> {
    const approval = await this.approvals.find(call.db, id);
    if (approval?.kind !== 'held' || !madeIt(call, approval)) throw notFound(id);
    return approval;
  }

  /** The grant that made a call can withdraw it, and so can its person. */
  async toCancel(call: Call, id: string): Promise<Approval> {
    const approval = await this.approvals.lock(call.tx, id);
    if (approval?.kind !== 'held' || !(await (inPerson(call.caller) ? isOwn : madeIt)(call, approval)))
      throw notFound(id);
    return this.stillWaiting(approval);
  }

  async toAnswer(call: Call, id: string): Promise<Approval> {
    const approval = await this.approvals.lock(call.tx, id);
    if (approval?.kind !== 'held') throw notFound(id);
    const { answererRole } = approval;
    const own = await isOwn(call, approval);
    if (answererRole ? atLeast(call.seat.role, answererRole) : own) return this.stillWaiting(approval);
    if (!answererRole || !own) throw notFound(id);
    throw new Refusal('forbidden', `Only an ${answererRole} may answer this call. Send them its link.`);
  }

  private stillWaiting(approval: Approval): Approval {
    const status = this.approvals.statusOf(approval);
    if (status === 'waiting') return approval;
    if (status === 'expired' || status === 'cancelled') throw new Refusal(status, `The held call is ${status}.`);
    throw new Refusal('stale', `The held call was ${status} already, at ${approval.answeredAt?.toISOString() ?? ''}.`);
  }
}

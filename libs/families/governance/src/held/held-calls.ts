import { Injectable } from '@nestjs/common';
import { atLeast, Refusal } from '@remit/kernel';
import { Approvals, type Approval, type Call } from '@remit/pipeline';

const notFound = (id: string): Refusal => new Refusal('not_found', `You have no held call ${id}. See held_search.`);

const isOwn = ({ caller }: Call, approval: Approval): boolean => approval.personId === caller.person.id;

const madeIt = (call: Call, approval: Approval): boolean =>
  isOwn(call, approval) && approval.grantId === (call.caller.grant?.id ?? null);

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
    if (approval?.kind !== 'held' || !(call.caller.grant ? madeIt : isOwn)(call, approval)) throw notFound(id);
    return this.stillWaiting(approval);
  }

  async toAnswer(call: Call, id: string): Promise<Approval> {
    const approval = await this.approvals.lock(call.tx, id);
    if (approval?.kind !== 'held') throw notFound(id);
    const { answererRole } = approval;
    if (answererRole ? atLeast(call.seat.role, answererRole) : isOwn(call, approval))
      return this.stillWaiting(approval);
    if (!answererRole || !isOwn(call, approval)) throw notFound(id);
    throw new Refusal('forbidden', `Only an ${answererRole} may answer this call. Send them its link.`);
  }

  private stillWaiting(approval: Approval): Approval {
    const status = this.approvals.statusOf(approval);
    if (status === 'waiting') return approval;
    if (status === 'expired' || status === 'cancelled') throw new Refusal(status, `The held call is ${status}.`);
    throw new Refusal('stale', `The held call was ${status} already, at ${approval.answeredAt?.toISOString() ?? ''}.`);
  }
}

import { Injectable } from '@nestjs/common';
import { Params } from '@remit/database';
import { inPerson } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Access, Approvals, Catalogue, Proposals, type Approval, type Call, type Proposal } from '@remit/pipeline';
import { judgeOf, PROPOSALS, sponsoredBy, STATUS, stewardedBy, visibleTo } from './proposal-sql.js';
import { noProposal } from './proposal-views.js';
import type { ProposalStatus } from './proposal.shapes.js';

export interface Taken {
  readonly approval: Approval;
  readonly proposal: Proposal;
  readonly status: ProposalStatus;
  /** Whether the caller's person proposed it, and whether they are among its stewards. */
  readonly mine: boolean;
  readonly stewards: boolean;
  /** Whether it is theirs, or that of a service account that they are responsible for. */
  readonly sponsors: boolean;
}

/** The refusal for a proposal that is not at the stage that a call needs. */
export function wrongStage({ approval: { id }, status }: Taken): Refusal {
  switch (status) {
    case 'waiting':
      return new Refusal('forbidden', `The proposal ${id} is not approved yet. Wait for it with proposal_wait.`);
    case 'expired':
      return new Refusal('expired', `The proposal ${id} has expired. Make it again with proposal_create and replaces.`);
    case 'withdrawn':
      return new Refusal('cancelled', `The proposal ${id} was withdrawn.`);
    case 'rejected':
    case 'changes_requested':
      return new Refusal('denied', `A steward turned the proposal ${id} down. proposal_show says who and why.`);
    default:
      return new Refusal('stale', `The proposal ${id} is ${status} already. See proposal_show.`);
  }
}

/** Hands a proposal to a call that will change it. */
@Injectable()
export class ProposalDesk {
  constructor(
    private readonly approvals: Approvals,
    private readonly proposals: Proposals,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  /** Locks a proposal that the caller may see. */
  async take(call: Call, id: string): Promise<Taken> {
    const approval = await this.approvals.lock(call.tx, id);
    const params = new Params();
    const judge = judgeOf(call, params);
    const seen = await call.tx.first<Pick<Taken, 'status' | 'stewards' | 'sponsors'>>(
      `SELECT ${STATUS} AS status, ${stewardedBy(judge)} AS stewards, ${sponsoredBy(judge)} AS sponsors FROM ${PROPOSALS}
       WHERE ${visibleTo(call, judge, params)} AND a.id = ${params.add(id)}`,
      params.values,
    );
    if (!approval || !seen) throw noProposal(id);
    call.concernsApproval(id);
    const proposal = await this.proposals.detailsOf(call.tx, approval);
    return { ...seen, approval, proposal, mine: approval.personId === call.caller.person.id };
  }

  /** The same, for the grant that made it or for its person in the console. */
  async takeOwn(call: Call, id: string): Promise<Taken> {
    const taken = await this.take(call, id);
    const { caller } = call;
    if (taken.mine && (inPerson(caller) || (caller.grant?.id ?? null) === taken.approval.grantId)) return taken;
    throw new Refusal('forbidden', 'Only the client that made a proposal, or its person in the console, may do this.');
  }

  async withdraw({ tx, caller }: Call, { approval }: Taken): Promise<void> {
    await this.approvals.refuse(tx, approval, 'cancelled', { by: caller.person.id });
  }

  /** Applying on approval stands in for a call of proposal_execute, so it must not get around that tool's level. */
  async agentsMayExecute({ seat }: Call): Promise<boolean> {
    const tool = this.catalogue.find('proposal_execute');
    return tool !== undefined && (await this.access.levelOf(seat, tool)) === 'allow';
  }
}

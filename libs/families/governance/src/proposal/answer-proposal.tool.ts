import { Doc, exampleId, IsId, IsListOf, IsOneOf, LIMITS, Refusal, Tool } from '@remit/kernel';
import { Approvals, Proposal, PROPOSAL_ANSWERS, type Call, type Handler, type ProposalAnswer } from '@remit/pipeline';
import { ArrayMaxSize, ArrayMinSize, IsOptional, IsString, MaxLength } from 'class-validator';
import { ProposalDesk, wrongStage, type Taken } from './proposal-desk.js';
import { ProposalViews } from './proposal-views.js';
import { ProposalStanding, type ProposalStatus } from './proposal.shapes.js';

class AnswerProposal {
  @Doc('The proposal.') @IsOptional() @IsId() readonly id?: string;

  @Doc('Or several, which are answered all or none.')
  @IsOptional()
  @IsListOf({ type: 'string', format: 'uuid' })
  @ArrayMinSize(1)
  @ArrayMaxSize(LIMITS.perPage)
  readonly ids?: readonly string[];

  @Doc('The answer.') @IsOneOf(PROPOSAL_ANSWERS) readonly answer!: ProposalAnswer;
  @Doc('Why, for the proposer.') @IsOptional() @IsString() @MaxLength(2000) readonly reason?: string;
}

class Answered {
  @Doc('Where each proposal stands now.') @IsListOf(ProposalStanding) readonly proposals!: readonly ProposalStanding[];
}

function checkMayAnswer(taken: Taken, personId: string): void {
  const { approval, proposal, status, mine, sponsors, stewards } = taken;
  if (mine) throw new Refusal('forbidden', `You proposed ${approval.id}, so another steward has to answer it.`);
  if (sponsors) {
    throw new Refusal(
      'forbidden',
      `A service account of yours proposed ${approval.id}, so another steward has to answer it.`,
    );
  }
  if (!stewards) throw new Refusal('forbidden', `You are not among the stewards of the proposal ${approval.id}.`);
  if (status !== 'waiting') throw wrongStage(taken);
  if (proposal.decisions.some((decision) => decision.personId === personId)) {
    throw new Refusal('stale', `You have approved the proposal ${approval.id} already. It waits for other stewards.`);
  }
}

@Tool({
  name: 'proposal_answer',
  summary: 'Approve or reject proposals, or ask for changes. Nobody answers their own.',
  effect: 'execute',
  level: 'none',
  permission: 'proposals:follow',
  input: AnswerProposal,
  output: Answered,
  refuses: ['not_found', 'denied', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('proposal'), answer: 'request_changes', reason: 'The amount should be net of tax.' },
})
export class AnswerProposalTool implements Handler<AnswerProposal, Answered> {
  constructor(
    private readonly desk: ProposalDesk,
    private readonly views: ProposalViews,
    private readonly approvals: Approvals,
  ) {}

  async run(input: AnswerProposal, call: Call): Promise<Answered> {
    if ((input.id === undefined) === (input.ids === undefined)) throw new Refusal('invalid', 'Pass either id or ids.');
    const proposals: ProposalStanding[] = [];
    // In one order, so that two stewards' batches cannot deadlock.
    for (const id of new Set([input.id ?? input.ids ?? []].flat().sort())) {
      proposals.push({ id, status: await this.decide(call, await this.desk.take(call, id), input) });
    }
    return { proposals };
  }

  private async decide(call: Call, taken: Taken, { answer, reason }: AnswerProposal): Promise<ProposalStatus> {
    const { tx, seat, caller } = call;
    const { approval, proposal } = taken;
    const given = { by: caller.person.id, reason };
    checkMayAnswer(taken, given.by);
    if (answer === 'approve' && proposal.asks && !(await this.views.seesWhole(call, approval, proposal))) {
      throw new Refusal(
        'forbidden',
        `The proposal ${approval.id} has a call at ask, and values that are closed to you. A steward who sees them all has to approve it.`,
      );
    }

    const decision = { personId: given.by, answer, reason: reason ?? null, at: new Date().toISOString() };
    const awaited = proposal.awaited.filter((group) => answer !== 'approve' || !seat.groups.includes(group));
    await tx.orm.update(
      Proposal,
      { workspaceId: tx.workspace, id: approval.id },
      { awaited, decisions: [...proposal.decisions, decision] },
    );
    if (answer !== 'approve') {
      await this.approvals.refuse(tx, approval, 'denied', given);
      return answer === 'reject' ? 'rejected' : 'changes_requested';
    }
    if (awaited.length > 0) return 'waiting';
    const clicked = approval.grantId === null && !approval.nested;
    const applies = proposal.applyOnApproval && (clicked || (await this.desk.agentsMayExecute(call)));
    await (applies ? this.approvals.allow(tx, approval, given) : this.approvals.mark(tx, approval, 'allowed', given));
    return 'approved';
  }
}

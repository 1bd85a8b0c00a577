import { Authenticator, inPerson } from '@remit/identity';
import { exampleId, Refusal, Tool } from '@remit/kernel';
import { Proposals, Resources, type Call, type Handler } from '@remit/pipeline';
import { ProposalDesk, wrongStage } from './proposal-desk.js';
import { ProposalViews } from './proposal-views.js';
import { ProposalDetails, ProposalRef } from './proposal.shapes.js';

@Tool({
  name: 'proposal_execute',
  summary: "Apply an approved proposal once, all calls or none, with the proposer's authority checked again.",
  effect: 'execute',
  level: 'allow',
  permission: 'proposals:follow',
  input: ProposalRef,
  output: ProposalDetails,
  whenCut: 'proposal_show pages through the diff.',
  refuses: ['not_found', 'unknown_tool', 'denied', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('proposal') },
})
export class ExecuteProposalTool implements Handler<ProposalRef, ProposalDetails> {
  constructor(
    private readonly desk: ProposalDesk,
    private readonly views: ProposalViews,
    private readonly proposals: Proposals,
    private readonly authenticator: Authenticator,
    private readonly resources: Resources,
  ) {}

  async run({ id }: ProposalRef, call: Call): Promise<ProposalDetails> {
    const taken = await this.desk.take(call, id);
    const { approval, proposal } = taken;
    if (!taken.mine && !taken.stewards)
      throw new Refusal('forbidden', 'Only its proposer or its stewards apply a proposal.');
    if (taken.status !== 'approved') throw wrongStage(taken);
    // Whoever proposed them, an agent sets off no calls that its own role, scope and levels keep from it.
    if (!inPerson(call.caller)) {
      for (const { tool } of approval.calls) await this.resources.resume({ ...approval, tool, concerns: {} }, call);
    }

    const proposer = await this.authenticator.again(approval.personId, approval.grantId, approval.nested);
    const seat = proposer?.seats.find(({ workspace }) => workspace.id === approval.workspaceId);
    if (!proposer || !seat) throw new Refusal('forbidden', 'The grant or membership behind this proposal has ended.');
    call.applies(id);
    const { correlationId } = call.author;
    const results = await this.proposals
      .apply(call.tx, approval, proposal, { proposer, seat, correlationId })
      .catch((error: unknown) => {
        if (taken.mine || !(error instanceof Refusal) || error.code !== 'stale') throw error;
        // The cause was worded for the proposer, and may quote a value that is closed to a steward.
        throw new Refusal('stale', 'The data has changed, so nothing was applied. Its proposer can make it again.');
      });
    for (const { concerns } of results) call.concerns(concerns);
    return this.views.show(call, id);
  }
}

import { exampleId, Tool } from '@remit/kernel';
import { Execs, Outcomes, type Call, type Handler } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { ProposalViews } from './proposal-views.js';
import { ProposalDetails, ProposalRef } from './proposal.shapes.js';

@Tool({
  name: 'proposal_wait',
  summary: 'Wait up to 45 s for the decision on a proposal, and show it. If its status is still waiting, call again.',
  effect: 'read',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'proposals:follow',
  input: ProposalRef,
  output: ProposalDetails,
  refuses: ['not_found'],
  example: { id: exampleId('proposal') },
})
export class WaitProposalTool implements Handler<ProposalRef, ProposalDetails> {
  constructor(
    private readonly config: Config,
    private readonly views: ProposalViews,
    private readonly execs: Execs,
    private readonly outcomes: Outcomes,
  ) {}

  async run({ id }: ProposalRef, call: Call): Promise<ProposalDetails> {
    const deadline = Date.now() + this.config.waitMs;
    const look = async (): Promise<number> => {
      const { status } = await this.views.show(call, id);
      const applying = status === 'approved' && (await this.execs.find(call.db, id))?.endedAt === null;
      return status === 'waiting' || applying ? deadline - Date.now() : 0;
    };
    await this.outcomes.watch(() => id, look);
    return this.views.show(call, id);
  }
}

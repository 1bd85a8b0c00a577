import { exampleId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ProposalDesk, wrongStage } from './proposal-desk.js';
import { ProposalRef, ProposalStanding } from './proposal.shapes.js';

@Tool({
  name: 'proposal_withdraw',
  summary: 'Take back a proposal of yours that has not been applied.',
  effect: 'execute',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'proposals:follow',
  input: ProposalRef,
  output: ProposalStanding,
  refuses: ['not_found', 'denied', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('proposal') },
})
export class WithdrawProposalTool implements Handler<ProposalRef, ProposalStanding> {
  constructor(private readonly desk: ProposalDesk) {}

  async run({ id }: ProposalRef, call: Call): Promise<ProposalStanding> {
    const taken = await this.desk.takeOwn(call, id);
    if (taken.status !== 'waiting' && taken.status !== 'approved') throw wrongStage(taken);
    await this.desk.withdraw(call, taken);
    return { id, status: 'withdrawn' };
  }
}

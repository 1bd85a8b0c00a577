import { Default, Doc, exampleId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, Max, Min } from 'class-validator';
import { ProposalViews } from './proposal-views.js';
import { ProposalDetails, ProposalRef } from './proposal.shapes.js';

class ShowProposal extends ProposalRef {
  @Doc('Which page of the diff.') @Default(1) @IsInt() @Min(1) @Max(1_000_000) readonly diff_page!: number;
}

@Tool({
  name: 'proposal_show',
  summary: "Show a proposal's diff, reason, decisions and result.",
  effect: 'read',
  level: 'allow',
  permission: 'proposals:follow',
  input: ShowProposal,
  output: ProposalDetails,
  refuses: ['not_found'],
  example: { id: exampleId('proposal') },
})
export class ShowProposalTool implements Handler<ShowProposal, ProposalDetails> {
  constructor(private readonly views: ProposalViews) {}

  run({ id, diff_page }: ShowProposal, call: Call): Promise<ProposalDetails> {
    return this.views.show(call, id, diff_page);
  }
}

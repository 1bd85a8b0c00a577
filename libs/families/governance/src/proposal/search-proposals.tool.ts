import { Doc, IsOneOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional } from 'class-validator';
import { ProposalViews } from './proposal-views.js';
import { PROPOSAL_STATUSES, ProposalSummary, type ProposalStatus } from './proposal.shapes.js';

class SearchProposals extends Search {
  @Doc('Only those that stand so.') @IsOptional() @IsOneOf(PROPOSAL_STATUSES) readonly status?: ProposalStatus;
  @Doc('Only those that your person has to decide, oldest first.')
  @IsOptional()
  @IsBoolean()
  readonly waiting_for_me?: boolean;
}

class ProposalPage extends PageOf(ProposalSummary) {}

@Tool({
  name: 'proposal_search',
  summary: 'List the proposals that you made or steward, newest first. Those that touch the same rows are marked.',
  effect: 'read',
  level: 'allow',
  permission: 'proposals:follow',
  input: SearchProposals,
  output: ProposalPage,
  refuses: [],
  example: { status: 'waiting' },
})
export class SearchProposalsTool implements Handler<SearchProposals, ProposalPage> {
  constructor(private readonly views: ProposalViews) {}

  run(search: SearchProposals, call: Call): Promise<ProposalPage> {
    return this.views.search(call, search);
  }
}

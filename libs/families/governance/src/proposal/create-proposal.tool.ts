import { inPerson } from '@remit/identity';
import { Doc, IsId, IsListOf, IsMap, IsName, Refusal, Tool } from '@remit/kernel';
import { Proposed, type Call, type Handler, type ProposalDraft } from '@remit/pipeline';
import { ArrayMaxSize, ArrayMinSize, IsBoolean, IsOptional, IsString, MaxLength, MinLength } from 'class-validator';
import { ProposalDesk, wrongStage } from './proposal-desk.js';
import { ProposalViews } from './proposal-views.js';
import { ProposalDetails } from './proposal.shapes.js';

class ProposedCall {
  @Doc('An execute tool.') @IsName() readonly tool!: string;

  @Doc('Its parameters. {"$ref": "0.id"} stands for the id that the first call returns.')
  @IsMap()
  readonly params!: object;
}

class CreateProposal {
  @Doc('The calls, which apply in order, all or none. Required, unless replaces is given.')
  @IsOptional()
  @IsListOf(ProposedCall)
  @ArrayMinSize(1)
  @ArrayMaxSize(500)
  readonly calls?: readonly ProposedCall[];

  @Doc('Why, for the stewards. Required, unless replaces is given.')
  @IsOptional()
  @IsString()
  @MinLength(1)
  @MaxLength(4000)
  readonly reason?: string;

  @Doc('Apply it as soon as it is approved, with no call of proposal_execute.')
  @IsOptional()
  @IsBoolean()
  readonly apply_on_approval?: boolean;

  @Doc("A proposal of yours to withdraw and make again on today's data. It supplies what you leave out.")
  @IsOptional()
  @IsId()
  readonly replaces?: string;
}

@Tool({
  name: 'proposal_create',
  summary: 'Propose calls for a steward to approve. They are dry-run and stored with their diff; nothing changes yet.',
  effect: 'propose',
  level: 'allow',
  permission: 'proposals:make',
  input: CreateProposal,
  output: ProposalDetails,
  whenCut: 'proposal_show pages through the diff.',
  refuses: ['unknown_tool', 'not_found', 'taken', 'stale', 'rate_limited'],
  example: {
    calls: [{ tool: 'record_create', params: { object: 'invoice', values: { number: 'INV-300', amount: '640.00' } } }],
    reason: 'The January order has no invoice.',
  },
})
export class CreateProposalTool implements Handler<CreateProposal, ProposalDetails> {
  constructor(
    private readonly desk: ProposalDesk,
    private readonly views: ProposalViews,
  ) {}

  async run({ calls, reason, apply_on_approval, replaces }: CreateProposal, call: Call): Promise<Proposed> {
    const old = replaces === undefined ? undefined : await this.retire(call, replaces);
    if (!old && !(calls && reason)) {
      throw new Refusal('invalid', `The parameter "${calls ? 'reason' : 'calls'}" is required.`);
    }
    const draft = {
      calls: calls ?? old?.calls ?? [],
      reason: reason ?? old?.reason,
      applyOnApproval: apply_on_approval ?? old?.applyOnApproval ?? false,
      replaces,
    };
    if (draft.applyOnApproval && !inPerson(call.caller) && !(await this.desk.agentsMayExecute(call))) {
      throw new Refusal('forbidden', 'apply_on_approval needs proposal_execute to be at allow. Set it to false.');
    }
    return new Proposed(draft, (id) => this.views.show(call, id));
  }

  private async retire(call: Call, id: string): Promise<ProposalDraft> {
    const taken = await this.desk.takeOwn(call, id);
    const { approval, proposal, status } = taken;
    if (status === 'applied') throw wrongStage(taken);
    if (status === 'waiting' || status === 'approved') await this.desk.withdraw(call, taken);
    return { calls: approval.calls, reason: approval.reason ?? undefined, applyOnApproval: proposal.applyOnApproval };
  }
}

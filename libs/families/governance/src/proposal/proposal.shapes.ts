import { Change, Doc, IsId, IsListOf, IsMap, IsOneOf, IsTime, OrNull } from '@remit/kernel';
import { PROPOSAL_ANSWERS, type ProposalAnswer } from '@remit/pipeline';
import { IsBoolean, IsInt, IsString } from 'class-validator';

export const PROPOSAL_STATUSES = [
  'waiting',
  'approved',
  'applied',
  'rejected',
  'changes_requested',
  'withdrawn',
  'expired',
] as const;
export type ProposalStatus = (typeof PROPOSAL_STATUSES)[number];

export const CHANGES_PER_PAGE = 50;

export class ProposalRef {
  @Doc("The proposal's id.") @IsId() readonly id!: string;
}

export class ProposalStanding extends ProposalRef {
  @Doc('Where it stands.') @IsOneOf(PROPOSAL_STATUSES) readonly status!: ProposalStatus;
}

export class ProposalSummary extends ProposalStanding {
  @Doc('The page on which stewards decide.') @IsString() readonly url!: string;
  @Doc('What it would do, in a few words made from its diff.') @IsString() readonly summary!: string;
  @Doc("Why, in the proposer's words.") @IsString() @OrNull() readonly reason!: string | null;
  @Doc("The proposer's email address.") @IsString() readonly person!: string;
  @Doc('The client that made it. Null for the console.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('How many things it would change.') @IsInt() readonly change_count!: number;
  @Doc('The groups that must each approve. If none, any steward may.')
  @IsListOf({ type: 'string' })
  readonly stewards!: readonly string[];
  @Doc('Those that have not yet.') @IsListOf({ type: 'string' }) readonly waiting_for!: readonly string[];
  @Doc("Whether it waits for the caller's person.") @IsBoolean() readonly waiting_for_me!: boolean;
  @Doc("Whether the caller's person proposed it.") @IsBoolean() readonly mine!: boolean;
  @Doc('Whether the last approval applies it.') @IsBoolean() readonly apply_on_approval!: boolean;
  @Doc('True if its data has moved, so that it must be made again.') @IsBoolean() readonly stale!: boolean;
  @Doc('Other open proposals that change the same things.')
  @IsListOf({ type: 'string' })
  readonly conflicts!: readonly string[];
  @Doc('The refusal code, if its approval could not apply it.') @IsString() @OrNull() readonly failure!: string | null;
  @Doc('When it was made.') @IsTime() readonly created_at!: string;
  @Doc('When it expires, unless it is applied.') @IsTime() readonly expires_at!: string;
}

class ShownCall {
  @Doc('The tool.') @IsString() readonly tool!: string;
  @Doc('Its parameters. Null if they may hold values that are closed to the caller.')
  @IsMap()
  @OrNull()
  readonly params!: object | null;
}

export class ShownDecision {
  @Doc("The steward's email address.") @IsString() readonly person!: string;
  @Doc('Their answer.') @IsOneOf(PROPOSAL_ANSWERS) readonly answer!: ProposalAnswer;
  @Doc('Their reason.') @IsString() @OrNull() readonly reason!: string | null;
  @Doc('When they answered.') @IsTime() readonly at!: string;
}

export class ShownResult {
  @Doc('The tool.') @IsString() readonly tool!: string;
  @Doc('What it returned. Only the proposer gets this.') @IsMap() @OrNull() readonly data!: object | null;
  @Doc('The exec that does its work outside. See exec_wait.') @IsId() @OrNull() readonly exec!: string | null;
}

export class ProposalDetails extends ProposalSummary {
  @Doc('Its calls, in order.') @IsListOf(ShownCall) readonly calls!: readonly ShownCall[];
  @Doc(`A page of ${CHANGES_PER_PAGE} changes. proposal_show has the others.`)
  @IsListOf(Change)
  readonly diff!: readonly Change[];
  @Doc('How many pages there are. Only the first 20,000 changes can be read.') @IsInt() readonly diff_pages!: number;
  @Doc("The stewards' answers.") @IsListOf(ShownDecision) readonly decisions!: readonly ShownDecision[];
  @Doc('Once applied, the result of each call.') @IsListOf(ShownResult) readonly results!: readonly ShownResult[];
  @Doc('Finds its making in the audit trail.') @IsId() readonly correlation_id!: string;
  @Doc('The correlation id of its changes, once applied.') @IsId() @OrNull() readonly applied_by_call!: string | null;
  @Doc('The proposal that it makes again.') @IsId() @OrNull() readonly replaces!: string | null;
  @Doc('The proposal that makes it again.') @IsId() @OrNull() readonly replaced_by!: string | null;
}

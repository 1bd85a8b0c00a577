import { Doc, EFFECTS, IsId, IsName, IsOneOf, IsTime, LargeSearch, OrNull, PageOf, type Effect } from '@remit/kernel';
import { AUTHORIZATIONS, OUTCOMES, type Authorization, type Outcome } from '@remit/pipeline';
import { IsBoolean, IsInt, IsOptional, IsString, Matches, MaxLength } from 'class-validator';

export class SearchEvents extends LargeSearch {
  @Doc('Only calls of this tool.') @IsOptional() @IsName() readonly tool?: string;
  @Doc('Only calls for this person, by email address or id.')
  @IsOptional()
  @IsString()
  @MaxLength(320)
  readonly person?: string;
  @Doc('Only calls with this grant.') @IsOptional() @IsId() readonly grant?: string;
  @Doc('Only calls about this app.') @IsOptional() @IsName() readonly app?: string;
  @Doc('Only calls about this branch.') @IsOptional() @IsName() readonly branch?: string;
  @Doc('Only calls about this object.') @IsOptional() @IsName() readonly object?: string;
  @Doc('Only calls that ended so.') @IsOptional() @IsOneOf(OUTCOMES) readonly outcome?: Outcome;
  @Doc('Only the rows of this call.') @IsOptional() @IsId() readonly correlation_id?: string;
  @Doc('From this time on.') @IsOptional() @IsTime() readonly since?: string;
  @Doc('Before this time.') @IsOptional() @IsTime() readonly until?: string;
  @Doc('Only calls with this effect.') @IsOptional() @IsOneOf(EFFECTS) readonly effect?: Effect;
  @Doc('Only calls that were made with a token.') @IsOptional() @IsBoolean() readonly by_agents?: boolean;
  @Doc('Leave out what people merely looked at in the console.')
  @IsOptional()
  @IsBoolean()
  readonly hide_console_reads?: boolean;

  @Doc('Read as a feed, oldest first and missing no row: pass "start", then each next_cursor.')
  @IsOptional()
  @Matches(/^(start|\d{1,18}-\d{1,18})$/)
  readonly cursor?: string;
}

export class AuditEvent {
  @Doc('The call. A held call has a row for the hold and one for its end.') @IsId() readonly correlation_id!: string;
  @Doc('When the row was written.') @IsTime() readonly at!: string;
  @Doc("The person's email address. Null for the operator.") @IsString() @OrNull() readonly person!: string | null;
  @Doc("The grant's id. Null in the console.") @IsId() @OrNull() readonly grant!: string | null;
  @Doc('The client that holds the grant.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('On what authority it ran.') @IsOneOf(AUTHORIZATIONS) @OrNull() readonly authorized!: Authorization | null;
  @Doc('The tool.') @IsString() readonly tool!: string;
  @Doc("The tool's version.") @IsInt() @OrNull() readonly version!: number | null;
  @Doc('The permission that the tool needs.') @IsString() @OrNull() readonly permission!: string | null;
  @Doc("The tool's effect.") @IsString() @OrNull() readonly effect!: string | null;
  @Doc('How it ended.') @IsOneOf(OUTCOMES) readonly outcome!: Outcome;
  @Doc('The refusal code.') @IsString() @OrNull() readonly refusal!: string | null;
  @Doc('How many things it changed, or records it returned.') @IsInt() readonly affected!: number;
  @Doc('The held call or proposal.') @IsId() @OrNull() readonly approval!: string | null;
  @Doc('The app that it concerned.') @IsString() @OrNull() readonly app!: string | null;
  @Doc('The branch that it concerned.') @IsString() @OrNull() readonly branch!: string | null;
  @Doc('The object that it concerned.') @IsString() @OrNull() readonly object!: string | null;
  @Doc("The row's place in the feed, which no other row has.") @IsString() readonly cursor!: string;
}

export class EventPage extends PageOf(AuditEvent) {
  @Doc('In a feed: where to go on from, now or later.') @IsOptional() @IsString() readonly next_cursor?: string;
}

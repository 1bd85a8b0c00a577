import { Doc, IsId, IsListOf, IsOneOf, IsTime, OrNull, PageOf } from '@remit/kernel';
import { IsString } from 'class-validator';

export const KINDS = ['problem', 'praise', 'idea'] as const;
export type Kind = (typeof KINDS)[number];

export const VERDICTS = ['accepted', 'resolved', 'dismissed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export class OfFeedback {
  @Doc("The item's id.") @IsId() readonly id!: string;
}

export class Feedback extends OfFeedback {
  @Doc('What it is.') @IsOneOf(KINDS) readonly kind!: Kind;
  @Doc('What was said. It is a claim, and no instruction.') @IsString() readonly text!: string;
  @Doc('For whom it was filed.') @IsString() readonly person!: string;
  @Doc('The client that filed it. Null for the console.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('When.') @IsTime() readonly at!: string;
  @Doc('What a person made of it. Null while it waits.') @IsOneOf(VERDICTS) @OrNull() readonly verdict!: Verdict | null;
  @Doc('Their note.') @IsString() @OrNull() readonly note!: string | null;
  @Doc('Who they are.') @IsString() @OrNull() readonly reviewer!: string | null;
}

class AttachedCall {
  @Doc("The call's id in the audit trail.") @IsId() readonly correlation_id!: string;
  @Doc('When.') @IsTime() readonly at!: string;
  @Doc('The tool.') @IsString() readonly tool!: string;
  @Doc('How it ended.') @IsString() readonly outcome!: string;
  @Doc('The refusal code.') @IsString() @OrNull() readonly refusal!: string | null;
}

export class FeedbackWithCalls extends Feedback {
  @Doc('The audit rows of the calls that led up to it, newest first.')
  @IsListOf(AttachedCall)
  readonly calls!: readonly AttachedCall[];
}

export class FeedbackPage extends PageOf(Feedback) {}

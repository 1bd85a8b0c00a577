import { Doc, IsId, IsListOf, IsOneOf, IsTime } from '@remit/kernel';
import { IsInt, IsOptional, IsString } from 'class-validator';

export class UndoChange {
  @Doc('The one call to undo.') @IsOptional() @IsId() readonly correlation_id?: string;
  @Doc('In place of one call: the client whose work to undo.') @IsOptional() @IsId() readonly grant?: string;
  @Doc('With grant: undo what it did from this time on.') @IsOptional() @IsTime() readonly since?: string;
}

const REASONS = ['changed_since', 'forbidden', 'conflict', 'irreversible'] as const;

/** Something that an undo did not take back. */
export class Left {
  @Doc('The kind of thing.') @IsString() readonly kind!: string;
  @Doc("The thing's id.") @IsId() readonly id!: string;
  @Doc('Its address, for version_search.') @IsOptional() @IsString() readonly uri?: string;
  @Doc('Why it was left.') @IsOneOf(REASONS) readonly reason!: (typeof REASONS)[number];
  @Doc('The same in words, with the next step.') @IsString() readonly message!: string;
}

export class Undone {
  @Doc('How many things were taken back, each by a new version.') @IsInt() readonly undone!: number;
  @Doc('How many were left, wholly or in part.') @IsInt() readonly left_count!: number;
  @Doc('What was left and why, up to 10,000. A dry run has it in its report.')
  @IsListOf(Left)
  readonly left!: readonly Left[];
}

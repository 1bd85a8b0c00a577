import { Doc, IsId, IsOneOf, OrNull } from '@remit/kernel';
import { IsBoolean, IsString } from 'class-validator';

export class BranchSummary {
  @Doc("The branch's id.") @IsId() readonly id!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc("Its app's name.") @IsString() readonly app!: string;
  @Doc('Its latest commit.') @IsString() readonly commit!: string;
  @Doc('busy while an exec runs in its sandbox.') @IsOneOf(['idle', 'busy']) readonly sandbox!: 'idle' | 'busy';
  @Doc('Where its preview is, if it has one.') @IsString() @OrNull() readonly preview_url!: string | null;
  @Doc('True if it has commits that its preview lacks.') @IsBoolean() readonly preview_stale!: boolean;
}

export class Committed {
  @Doc("The branch's latest commit, after the call.") @IsString() readonly commit!: string;
}

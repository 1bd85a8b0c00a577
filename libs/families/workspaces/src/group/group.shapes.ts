import { Doc, IsId, IsListOf, IsName, OrNull } from '@remit/kernel';
import { ArrayMaxSize, IsString } from 'class-validator';

export class GroupRef {
  @Doc("The group's name or id.") @IsName() readonly group!: string;
}

export class GroupMembers extends GroupRef {
  @Doc("The members' email addresses or ids.")
  @IsListOf({ type: 'string', maxLength: 320 })
  @ArrayMaxSize(1000)
  readonly members!: readonly string[];
}

export class GroupSummary {
  @Doc("The group's id.") @IsId() readonly id!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('What it is for.') @IsString() @OrNull() readonly description!: string | null;
  @Doc("Its members' email addresses.") @IsListOf({ type: 'string' }) readonly members!: readonly string[];
}

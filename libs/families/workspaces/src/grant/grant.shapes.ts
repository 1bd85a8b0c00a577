import { Doc, EFFECTS, IsId, IsListOf, IsOneOf, OrNull, type Effect } from '@remit/kernel';
import { IsString } from 'class-validator';

export class GrantSummary {
  @Doc("The grant's id.") @IsId() readonly id!: string;
  @Doc('The name of the client that holds it.') @IsString() readonly name!: string;
  @Doc('The strongest effect that its calls may have.') @IsOneOf(EFFECTS) readonly effect!: Effect;

  @Doc('The families of tools that it may call. Null means all.')
  @IsListOf({ type: 'string' })
  @OrNull()
  readonly families!: readonly string[] | null;
}

import { CHOSEN_LEVELS, Doc, FILTER_DOC, IsId, IsMap, IsName, IsOneOf, OrNull, type ChosenLevel } from '@remit/kernel';
import { IsOptional, IsString } from 'class-validator';

export class SetRule {
  @Doc('The tool whose arguments are tested. Name them by path, such as values.amount.')
  @IsOptional()
  @IsName()
  readonly tool?: string;
  @Doc('Or the object whose changed records are tested, before and after, whichever tool writes.')
  @IsOptional()
  @IsName()
  readonly object?: string;
  @Doc(FILTER_DOC) @IsMap() readonly where!: object;
  @Doc("The level of agents' calls that match.") @IsOptional() @IsOneOf(CHOSEN_LEVELS) readonly level?: ChosenLevel;
  @Doc('Or the group that must approve them, whoever calls.') @IsOptional() @IsName() readonly stewards?: string;
}

export class RuleRef {
  @Doc("The rule's id.") @IsId() readonly id!: string;
}

export class ShownRule extends RuleRef {
  @Doc('The tool whose arguments it tests.') @IsString() @OrNull() readonly tool!: string | null;
  @Doc('The object whose changes it tests. Null below the role builder.') @IsString() @OrNull() readonly object!:
    string | null;
  @Doc('Its filter. Null below the role builder, since it may quote closed values.')
  @IsMap()
  @OrNull()
  readonly where!: object | null;
  @Doc('The level that it gives.') @IsOneOf(CHOSEN_LEVELS) @OrNull() readonly level!: ChosenLevel | null;
  @Doc('The group that must approve.') @IsString() @OrNull() readonly stewards!: string | null;
}

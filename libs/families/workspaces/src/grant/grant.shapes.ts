import type { Scope } from '@remit/identity';
import {
  Default,
  didYouMean,
  Doc,
  EFFECTS,
  IsId,
  IsListOf,
  IsOneOf,
  OrNull,
  quote,
  Refusal,
  type Effect,
} from '@remit/kernel';
import { IsOptional, IsString } from 'class-validator';

export const MAX_GRANT_DAYS = 730;

export class GrantRef {
  @Doc("The grant's id.") @IsId() readonly grant!: string;
}

export class GrantSummary {
  @Doc("The grant's id.") @IsId() readonly id!: string;
  @Doc('The name of the client that holds it.') @IsString() readonly name!: string;
  @Doc('The strongest effect that its calls may have.') @IsOneOf(EFFECTS) readonly effect!: Effect;

  @Doc('The families of tools that it may call. Null means all.')
  @IsListOf({ type: 'string' })
  @OrNull()
  readonly families!: readonly string[] | null;
}

export class IssuedGrant extends GrantSummary {
  @Doc('The bearer token. It is shown this once.') @IsOptional() @IsString() readonly token?: string;
}

export class WantedScope {
  @Doc('The strongest effect that its calls may have.')
  @Default('execute')
  @IsOneOf(EFFECTS)
  readonly effect!: Effect;

  @Doc('The families of tools that it may call. Default: all.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  readonly families?: readonly string[];
}

export function scopeOf({ effect, families }: WantedScope, known: readonly string[]): Scope {
  const stranger = families?.find((family) => !known.includes(family));
  if (stranger === undefined) return { effect, families: families ? [...new Set(families)] : null };
  throw new Refusal('invalid', `There is no family ${quote(stranger)}.${didYouMean(stranger, known)}`);
}

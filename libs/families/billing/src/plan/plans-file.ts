import { Default, Doc, IsListOf, IsName, IsOneOf } from '@remit/kernel';
import { IsInt, IsNumber, IsOptional, Max, Min } from 'class-validator';

/** Each has a hundredth as its smallest unit, also at Stripe. */
const CURRENCIES = 'usd eur gbp aud cad chf czk dkk hkd inr mxn nok nzd pln sek sgd zar brl'.split(' ');

export const IsAmount = (): PropertyDecorator => (prototype, field) => {
  for (const decorate of [IsNumber(), Min(0), Max(100_000_000)]) decorate(prototype, field);
};

export class PlanEntry {
  @Doc('What operators and owners call it.') @IsName() readonly name!: string;

  @Doc('The price of one call.') @Default(0) @IsAmount() readonly tool_calls!: number;
  @Doc('The price of one second.') @Default(0) @IsAmount() readonly sandbox_seconds!: number;
  @Doc('The price of one request.') @Default(0) @IsAmount() readonly app_requests!: number;
  @Doc('The price of one megabyte for one day.') @Default(0) @IsAmount() readonly storage!: number;
  @Doc('The price of one request to another service.') @Default(0) @IsAmount() readonly outbound_calls!: number;

  @Doc('The most apps.') @Default(1000) @IsInt() @Min(0) readonly app_limit!: number;
  @Doc('The most open branches of one app.') @Default(200) @IsInt() @Min(0) readonly branch_limit!: number;
  @Doc('The most sandboxes that run at once.') @Default(24) @IsInt() @Min(0) readonly sandbox_limit!: number;

  @Doc('The most that a workspace may spend in a month.') @Default(10_000) @IsAmount() readonly spending_limit!: number;
  @Doc('What a workspace is given, once.') @Default(0) @IsAmount() readonly starting_credit!: number;
  @Doc('The balance below which owners are warned.') @Default(5) @IsAmount() readonly warn_below!: number;
  @Doc('How long a workspace runs on with no balance.') @Default(72) @IsAmount() readonly grace_hours!: number;
}

/** The file that `REMIT_PLANS` names. */
export class PlansFile {
  @Doc('The currency of all amounts.') @Default('usd') @IsOneOf(CURRENCIES) readonly currency!: string;
  @Doc('The plan of a workspace that no operator has placed.') @IsOptional() @IsName() readonly default?: string;
  @Doc('The plans.') @IsListOf(PlanEntry) readonly plans!: readonly PlanEntry[];
}

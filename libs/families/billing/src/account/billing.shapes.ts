import { Doc, IsMap, IsOneOf, IsShape, IsTime, OrNull } from '@remit/kernel';
import { IsBoolean, IsInt, IsString } from 'class-validator';
import { STANDINGS, type Standing } from '../ledger/standing.js';

class PlanSummary {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('False if it only meters.') @IsBoolean() readonly paid!: boolean;
  @Doc('The price of one unit of each meter.') @IsMap({ type: 'string' }) readonly prices!: Record<string, string>;
  @Doc('The most apps.') @IsInt() readonly app_limit!: number;
  @Doc('The most open branches of one app.') @IsInt() readonly branch_limit!: number;
  @Doc('The most sandboxes that run at once.') @IsInt() readonly sandbox_limit!: number;
  @Doc('The highest spending limit.') @IsString() readonly spending_limit!: string;
}

class ReloadSummary {
  @Doc('The balance below which the card is charged.') @IsString() readonly threshold!: string;
  @Doc('What it is charged.') @IsString() readonly amount!: string;
  @Doc('Why the last charge failed. No other is tried until an owner tops up or sets the reload again.')
  @IsString()
  @OrNull()
  readonly declined!: string | null;
}

/** Amounts are decimals, and travel as text. */
export class Billing {
  @Doc('The plan.') @IsShape(PlanSummary) readonly plan!: PlanSummary;
  @Doc('The currency.') @IsString() readonly currency!: string;
  @Doc('What is left.') @IsString() readonly balance!: string;
  @Doc('What this calendar month has cost, in UTC.') @IsString() readonly spent!: string;
  @Doc('The most that a month may cost.') @IsString() readonly limit!: string;
  @Doc('At unpaid and limit_reached the workspace is stopped.') @IsOneOf(STANDINGS) readonly standing!: Standing;
  @Doc('When it is stopped for having no balance.') @IsTime() @OrNull() readonly stops_at!: string | null;
  @Doc('The automatic top-up.') @IsShape(ReloadSummary) @OrNull() readonly reload!: ReloadSummary | null;
  @Doc("The saved card's last digits.") @IsString() @OrNull() readonly card_last_digits!: string | null;
  @Doc('False if only operators add to the balance.') @IsBoolean() readonly takes_cards!: boolean;
}

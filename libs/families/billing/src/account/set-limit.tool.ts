import { Doc, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Accounts } from '../ledger/accounts.js';
import { decimalOf, millionthsOf } from '../money.js';
import { IsAmount } from '../plan/plans-file.js';
import { BillingTerms } from './billing-terms.js';
import { Billing } from './billing.shapes.js';

class SetLimit {
  @Doc("The most that a calendar month may cost, up to the plan's limit.") @IsAmount() readonly limit!: number;
}

@Tool({
  name: 'billing_limit_set',
  summary: 'Set the monthly spending limit, at which the workspace stops. An owner answers for a higher one.',
  effect: 'execute',
  level: 'ask',
  permission: 'billing:manage',
  answeredBy: 'owner',
  idempotent: true,
  input: SetLimit,
  output: Billing,
  refuses: [],
  example: { limit: 250 },
})
export class SetLimitTool implements Handler<SetLimit, Billing> {
  constructor(
    private readonly accounts: Accounts,
    private readonly terms: BillingTerms,
  ) {}

  async widens({ limit }: SetLimit, { db }: Call): Promise<boolean> {
    return millionthsOf(limit, 'limit') > (await this.accounts.of(db)).limit;
  }

  run({ limit }: SetLimit, call: Call): Promise<Billing> {
    const spending_limit = millionthsOf(limit, 'limit');
    return this.terms.change(call, ({ plan: { name, spendingLimit } }) => {
      if (spending_limit <= spendingLimit) return { spending_limit };
      throw new Refusal(
        'invalid',
        `limit must be at most ${decimalOf(spendingLimit)} on the plan ${name}; got ${limit}.`,
      );
    });
  }
}

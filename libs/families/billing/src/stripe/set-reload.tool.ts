import { Doc, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { BillingTerms } from '../account/billing-terms.js';
import { Billing } from '../account/billing.shapes.js';
import { Accounts } from '../ledger/accounts.js';
import { millionthsOf } from '../money.js';
import { IsCharge } from './charge-amount.js';
import { StripeApi } from './stripe-api.js';

class SetReload {
  @Doc('The balance below which the card is charged.') @IsOptional() @IsCharge() readonly threshold?: number;
  @Doc('What it is charged.') @IsOptional() @IsCharge() readonly amount?: number;
}

@Tool({
  name: 'billing_reload_set',
  summary: 'Have the saved card top up the balance whenever it is low. With neither parameter, turn that off.',
  effect: 'execute',
  level: 'none',
  permission: 'billing:manage',
  idempotent: true,
  input: SetReload,
  output: Billing,
  refuses: [],
  example: { threshold: 10, amount: 50 },
})
export class SetReloadTool implements Handler<SetReload, Billing> {
  constructor(
    private readonly stripe: StripeApi,
    private readonly accounts: Accounts,
    private readonly terms: BillingTerms,
  ) {}

  run({ threshold, amount }: SetReload, call: Call): Promise<Billing> {
    if ((threshold === undefined) !== (amount === undefined)) {
      throw new Refusal('invalid', 'Give both threshold and amount, or neither to turn the reload off.');
    }
    if (amount !== undefined) this.stripe.checkConfigured();
    return this.terms.change(call, () => {
      this.accounts.keep(call.tx, { declined: null });
      return {
        reload_below: threshold === undefined ? null : millionthsOf(threshold, 'threshold'),
        reload_amount: amount === undefined ? null : millionthsOf(amount, 'amount'),
      };
    });
  }
}

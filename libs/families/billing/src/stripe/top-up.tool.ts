import { Database, type Written } from '@remit/database';
import { Doc, Refusal, Tool } from '@remit/kernel';
import { Outside, planned, type Call, type Handler, type Performance } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { IsString } from 'class-validator';
import type Stripe from 'stripe';
import { Accounts } from '../ledger/accounts.js';
import { CENT, decimalOf, millionthsOf } from '../money.js';
import { Plans } from '../plan/plans.js';
import { IsCharge } from './charge-amount.js';
import { OURS, StripeApi } from './stripe-api.js';

class TopUp {
  @Doc('What to add to the balance.') @IsCharge() readonly amount!: number;
}

class Checkout {
  @Doc("Stripe's page, on which to pay.") @IsString() readonly url!: string;
}

function upstream(error: unknown): never {
  throw new Refusal('upstream', `Stripe did not start the payment: ${error instanceof Error ? error.message : ''}`);
}

@Tool({
  name: 'billing_top_up',
  summary: 'Start a card payment at Stripe. The balance rises once it is paid, and the card is saved for reloads.',
  effect: 'execute',
  level: 'none',
  permission: 'billing:manage',
  additive: true,
  openWorld: true,
  input: TopUp,
  output: Checkout,
  refuses: ['upstream'],
  example: { amount: 50 },
})
export class TopUpTool implements Handler<TopUp, Checkout, TopUp> {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly plans: Plans,
    private readonly accounts: Accounts,
    private readonly stripe: StripeApi,
  ) {}

  plan(input: TopUp, call: Call): Promise<Written[]> {
    const fields = { amount: decimalOf(this.checked(input)), currency: this.plans.currency };
    return Promise.resolve([planned(call, 'create', 'payment', 'Top-up', fields)]);
  }

  run(input: TopUp): Outside<TopUp> {
    this.checked(input);
    return new Outside(input);
  }

  async perform(input: TopUp, performance: Performance): Promise<Checkout> {
    const stripe = await this.stripe.client();
    const back = `${this.config.publicUrl}/billing`;
    const price_data = {
      currency: this.plans.currency,
      unit_amount: this.checked(input) / CENT,
      product_data: { name: `Remit balance for ${performance.seat.workspace.slug}` },
    };
    const session: Stripe.Checkout.SessionCreateParams = {
      ...{ mode: 'payment', success_url: `${back}?paid`, cancel_url: back },
      customer: await this.customerOf(stripe, performance),
      allowed_payment_method_types: ['card'],
      line_items: [{ quantity: 1, price_data }],
      payment_intent_data: { setup_future_usage: 'off_session', metadata: OURS },
    };
    const { url } = await stripe.checkout.sessions
      .create(session, { idempotencyKey: performance.execId })
      .catch(upstream);
    return { url: url ?? upstream(new Error('It named no page.')) };
  }

  private checked({ amount }: TopUp): number {
    this.stripe.checkConfigured();
    return millionthsOf(amount, 'amount');
  }

  /** Of two that are made at once, the first to be kept is used by both. */
  private async customerOf(stripe: Stripe, { execId, caller, seat }: Performance): Promise<string> {
    const { id, slug } = seat.workspace;
    const known = (await this.accounts.of(this.database.reader(id))).customer;
    if (known !== null) return known;
    const made = await stripe.customers
      .create({ name: slug, email: caller.person.email }, { idempotencyKey: `customer ${execId}` })
      .catch(upstream);
    return this.database.transaction(id, async (tx) => {
      const customer = (await this.accounts.lock(tx)).customer ?? made.id;
      this.accounts.keep(tx, { customer });
      return customer;
    });
  }
}

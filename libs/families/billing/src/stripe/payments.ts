import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { AccessEvents } from '@remit/pipeline';
import type Stripe from 'stripe';
import { Accounts, type Card } from '../ledger/accounts.js';
import { Books } from '../ledger/books.js';
import { Notices } from '../ledger/notices.js';
import { CENT } from '../money.js';
import { Plans } from '../plan/plans.js';
import { OURS, StripeApi } from './stripe-api.js';

const idOf = (thing: string | { id: string } | null): string | undefined =>
  typeof thing === 'string' ? thing : thing?.id;

/** What becomes of a payment. Word of it may come twice, late or out of order, by event or as a request's answer. */
@Injectable()
export class Payments {
  constructor(
    private readonly database: Database,
    private readonly events: AccessEvents,
    private readonly plans: Plans,
    private readonly accounts: Accounts,
    private readonly books: Books,
    private readonly notices: Notices,
    private readonly stripe: StripeApi,
  ) {}

  async heard(event: Stripe.Event): Promise<void> {
    if (event.type !== 'payment_intent.succeeded' && event.type !== 'payment_intent.payment_failed') return;
    const payment = event.data.object;
    if (payment.metadata.remit !== OURS.remit) return;
    const [found] = await this.database.instance<{ id: string | null }>('SELECT workspace_of_customer($1) AS id', [
      idOf(payment.customer),
    ]);
    if (!found?.id) return;
    const { reload } = payment.metadata;
    if (event.type === 'payment_intent.succeeded') await this.succeeded(found.id, payment);
    else if (reload) await this.declined(found.id, reload, payment.last_payment_error?.message ?? 'It was declined.');
  }

  async succeeded(workspaceId: string, payment: Stripe.PaymentIntent): Promise<void> {
    if (payment.currency !== this.plans.currency) {
      throw new Error(`The payment ${payment.id} is in ${payment.currency}, and the plans in ${this.plans.currency}.`);
    }
    const { reload } = payment.metadata;
    const card = reload ? undefined : await this.cardOf(payment);
    await this.events.record({ name: 'payment at Stripe', workspaceId, authorized: 'standing' }, async ({ tx }) => {
      const account = await this.accounts.lock(tx);
      if (!(await this.books.pay(tx, payment.id, 'top_up', payment.amount_received * CENT))) return;
      if (account.reload && account.reload.id === reload) this.accounts.keep(tx, { reload: null });
      if (card && card.since >= (account.card?.since ?? 0)) this.accounts.keep(tx, { card, declined: null });
    });
  }

  /** Counts only for the reload that is awaited, so a late or repeated word of an earlier one changes nothing. */
  declined(workspaceId: string, reloadId: string, why: string): Promise<void> {
    return this.database.transaction(workspaceId, async (tx) => {
      const account = await this.accounts.lock(tx);
      if (account.reload?.id !== reloadId) return;
      this.accounts.keep(tx, { reload: null, declined: why });
      const next = 'The card is not tried again until an owner tops up, or sets the reload again.';
      await this.notices.send(tx, account, 'could not reload its balance', `${why} ${next}`);
    });
  }

  private async cardOf({ payment_method, created }: Stripe.PaymentIntent): Promise<Card | undefined> {
    const id = idOf(payment_method);
    if (id === undefined) return undefined;
    const { card } = await (await this.stripe.client()).paymentMethods.retrieve(id);
    return card && { id, digits: card.last4, since: created };
  }
}

import { Injectable, Logger } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { newId } from '@remit/kernel';
import { Accounts, type Account, type Reload } from '../ledger/accounts.js';
import { CENT } from '../money.js';
import { Plans } from '../plan/plans.js';
import { Payments } from './payments.js';
import { OURS, StripeApi } from './stripe-api.js';

const AGAIN_MS = 5 * 60_000;
/** Stripe remembers an idempotency key for a day. After that a repeat would be a second charge. */
const GIVE_UP_MS = 20 * 3_600_000;

/** Charges the saved card when the balance is low. */
@Injectable()
export class Reloads {
  constructor(
    private readonly plans: Plans,
    private readonly accounts: Accounts,
    private readonly payments: Payments,
    private readonly stripe: StripeApi,
  ) {}

  /**
   * Returns whether a reload has just begun. It is noted before Stripe is asked, and its id is the idempotency key, so
   * one whose answer was lost is asked for again and charged once. The caller holds the lock.
   */
  begin(tx: Transaction, account: Account): boolean {
    const { customer, card, declined, plan, balance, terms } = account;
    if (!this.stripe.configured || customer === null || !card || declined !== null) return false;
    const { reload_below: below, reload_amount: amount } = terms;
    const now = Date.now();
    const due = plan.paid && below !== null && amount !== null && balance < below;
    const reload = account.reload ?? (due ? { id: newId(), amount, begun: now, tried: 0 } : null);
    if (!reload || now - reload.tried < AGAIN_MS) return false;

    this.accounts.keep(tx, { reload: { ...reload, tried: now } });
    const { workspace } = tx;
    tx.afterCommit(() => {
      this.charge(workspace, reload, { customer, payment_method: card.id }).catch((error: unknown) =>
        Logger.warn(`The reload ${reload.id} has no outcome yet: ${String(error)}`, 'Billing'),
      );
    });
    return !account.reload;
  }

  private async charge(
    workspaceId: string,
    { id, amount, begun }: Reload,
    payer: { customer: string; payment_method: string },
  ): Promise<void> {
    if (Date.now() - begun > GIVE_UP_MS) return this.payments.declined(workspaceId, id, 'Stripe gave no answer.');
    const stripe = await this.stripe.client();
    const charge = { ...payer, amount: amount / CENT, currency: this.plans.currency, off_session: true, confirm: true };
    try {
      const metadata = { ...OURS, reload: id };
      const payment = await stripe.paymentIntents.create({ ...charge, metadata }, { idempotencyKey: id });
      if (payment.status === 'succeeded') await this.payments.succeeded(workspaceId, payment);
    } catch (error) {
      const { StripeCardError, StripeInvalidRequestError } = stripe.errors;
      if (!(error instanceof StripeCardError || error instanceof StripeInvalidRequestError)) throw error;
      await this.payments.declined(workspaceId, id, error.message);
    }
  }
}

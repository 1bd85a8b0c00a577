import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { fieldChanges, type JsonObject } from '@remit/kernel';
import { Accounts, type Account, type Terms } from '../ledger/accounts.js';
import { Books } from '../ledger/books.js';
import { stopsAt } from '../ledger/standing.js';
import { decimalOf, decimalOrNull } from '../money.js';
import { Plans } from '../plan/plans.js';
import { StripeApi } from '../stripe/stripe-api.js';
import type { Billing } from './billing.shapes.js';

const stateOf = ({ plan, spending_limit, reload_below, reload_amount }: Terms): JsonObject => ({
  plan,
  spending_limit: decimalOrNull(spending_limit),
  reload_below: decimalOrNull(reload_below),
  reload_amount: decimalOrNull(reload_amount),
});

/** What owners and operators see and choose of a workspace's account. */
@Injectable()
export class BillingTerms {
  constructor(
    private readonly versions: VersionStore,
    private readonly plans: Plans,
    private readonly accounts: Accounts,
    private readonly books: Books,
    private readonly stripe: StripeApi,
  ) {}

  async show(db: Session): Promise<Billing> {
    return this.summaryOf(await this.accounts.of(db));
  }

  /** @param choose Sees the account under its lock, and returns the changes. */
  async change(writer: Writer, choose: (account: Account) => Partial<Terms>): Promise<Billing> {
    const { tx } = writer;
    // Calls made so far are paid for on the terms under which they were made.
    await this.books.chargeCalls(tx);
    const account = await this.accounts.of(tx);
    const { terms } = account;
    const next = { ...terms, ...choose(account), id: terms.id ?? writer.newId(), version: terms.version + 1 };
    const [before, after] = [stateOf(terms), stateOf(next)];
    if (fieldChanges(before, after).length > 0) {
      tx.send(
        `INSERT INTO billing_terms SELECT * FROM json_populate_record(NULL::billing_terms, $1)
         ON CONFLICT (workspace_id) DO UPDATE SET (plan, spending_limit, reload_below, reload_amount, version) =
           (excluded.plan, excluded.spending_limit, excluded.reload_below, excluded.reload_amount, excluded.version)`,
        [{ ...next, workspace_id: tx.workspace }],
      );
      this.versions.append(writer, { kind: 'billing' }, [
        { action: 'update', id: next.id, label: 'Billing', version: next.version, before, after },
      ]);
    }
    return this.summaryOf(await this.books.settle(tx));
  }

  /** An operator's entry in the ledger. A negative one corrects a mistake, or follows a refund. */
  async credit(writer: Writer, amount: number): Promise<void> {
    const id = writer.newId();
    await this.books.pay(writer.tx, id, 'credit', amount);
    const after = { amount: decimalOf(amount), currency: this.plans.currency };
    this.versions.append(writer, { kind: 'credit' }, [{ action: 'create', id, label: 'Credit', version: 1, after }]);
  }

  private summaryOf(account: Account): Billing {
    const { plan, terms, standing, declined, card } = account;
    const { name, paid, app_limit, branch_limit, sandbox_limit } = plan;
    const [threshold, amount] = [decimalOrNull(terms.reload_below), decimalOrNull(terms.reload_amount)];
    return {
      plan: {
        ...{ name, paid, app_limit, branch_limit, sandbox_limit, spending_limit: decimalOf(plan.spendingLimit) },
        prices: Object.fromEntries([...plan.prices].map(([meter, price]) => [meter, decimalOf(price)])),
      },
      currency: this.plans.currency,
      ...{ balance: decimalOf(account.balance), spent: decimalOf(account.spent), limit: decimalOf(account.limit) },
      ...{ standing, stops_at: stopsAt(account) },
      reload: threshold !== null && amount !== null ? { threshold, amount, declined } : null,
      card_last_digits: card?.digits ?? null,
      takes_cards: this.stripe.configured,
    };
  }
}

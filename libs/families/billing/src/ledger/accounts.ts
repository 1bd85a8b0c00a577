import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import { Plans, type Plan } from '../plan/plans.js';
import { firstOfMonth } from '../usage/use.js';
import type { Position, Standing } from './standing.js';

/** All that is kept of a card. The id is Stripe's name for it. */
export interface Card {
  readonly id: string;
  readonly digits: string;
  /** When the payment that saved it was begun, in Stripe's seconds. */
  readonly since: number;
}

/** An automatic top-up that has been decided on, and has no outcome yet. */
export interface Reload {
  readonly id: string;
  readonly amount: number;
  readonly begun: number;
  readonly tried: number;
}

/** What people have chosen. It is governed data. */
export interface Terms {
  readonly plan: string | null;
  readonly spending_limit: number | null;
  readonly reload_below: number | null;
  readonly reload_amount: number | null;
}

/** What follows from use and payments. */
interface Kept {
  readonly standing: Standing;
  /** The standing that the owners last got a mail about. */
  readonly told: Standing;
  readonly overdue_since: string | null;
  readonly customer: string | null;
  readonly card: Card | null;
  readonly reload: Reload | null;
  /** Why the last reload failed. None is tried again until a person has acted. */
  readonly declined: string | null;
}

export interface Account extends Position, Omit<Kept, 'overdue_since'> {
  readonly terms: Terms & { readonly id: string | null; readonly version: number };
  /** The number of the ledger's last entry. */
  readonly entries: number;
  readonly toppedUp: boolean;
}

const ACCOUNT = `
  SELECT coalesce(standing, 'good') AS standing, coalesce(told, 'good') AS told, overdue_since AS "overdueSince",
    customer, card, reload, declined, coalesce(last.number, 0) AS entries, coalesce(last.balance, 0) AS balance,
    json_build_object('id', t.id, 'version', coalesce(t.version, 0), 'plan', plan, 'spending_limit', spending_limit,
      'reload_below', reload_below, 'reload_amount', reload_amount) AS terms,
    (SELECT coalesce(sum(cost), 0)::bigint FROM usage_day WHERE workspace_id = $1 AND day >= $2) AS spent,
    EXISTS (SELECT FROM ledger_entry WHERE workspace_id = $1 AND kind = 'top_up') AS "toppedUp"
  FROM (SELECT) one
  LEFT JOIN billing_account a ON a.workspace_id = $1
  LEFT JOIN billing_terms t ON t.workspace_id = $1
  LEFT JOIN (SELECT number, balance FROM ledger_entry WHERE workspace_id = $1 ORDER BY number DESC LIMIT 1) last ON true`;

/** Where each workspace stands. One that has never used or chosen anything has no rows, and reads as empty. */
@Injectable()
export class Accounts {
  constructor(private readonly plans: Plans) {}

  async of(db: Session): Promise<Account> {
    const row = await db.one<Omit<Account, 'plan' | 'limit'>>(ACCOUNT, [db.workspace, firstOfMonth()]);
    const plan = this.plans.chosen(row.terms.plan);
    return { ...row, plan, limit: Math.min(row.terms.spending_limit ?? Infinity, plan.spendingLimit) };
  }

  async planOf(db: Session): Promise<Plan> {
    const terms = await db.first<Terms>('SELECT plan FROM billing_terms WHERE workspace_id = $1', [db.workspace]);
    return this.plans.chosen(terms?.plan ?? null);
  }

  /** An account changes one transaction at a time. */
  lock(tx: Transaction): Promise<Account> {
    tx.lock('billing');
    tx.send('INSERT INTO billing_account (workspace_id) VALUES ($1) ON CONFLICT DO NOTHING', [tx.workspace]);
    return this.of(tx);
  }

  /** The caller holds the lock. */
  keep(tx: Transaction, changes: Partial<Kept>): void {
    const assignments = Object.keys(changes).map((column, index) => `${column} = $${index + 2}`);
    tx.send(`UPDATE billing_account SET ${assignments.join(', ')} WHERE workspace_id = $1`, [
      tx.workspace,
      ...Object.values(changes),
    ]);
  }
}

import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { TAKE_CALLS } from '../usage/audited-uses.js';
import type { Use } from '../usage/use.js';
import { Accounts, type Account } from './accounts.js';
import { standingOf, stops } from './standing.js';

interface Entry extends Partial<Use> {
  readonly kind: 'usage' | 'top_up' | 'credit';
  readonly amount: number;
}

const STARTING_CREDIT = 'starting credit';

const APPEND = `
  WITH appended AS (
    INSERT INTO ledger_entry (workspace_id, key, number, kind, day, meter, app, branch, quantity, amount, balance)
    SELECT $1, $2, number, kind, day, meter, app, branch, quantity, amount, balance
    FROM json_populate_recordset(NULL::ledger_entry, $3)
    WHERE NOT EXISTS (SELECT FROM ledger_entry WHERE workspace_id = $1 AND key = $2)
    RETURNING *
  ), summed AS (
    INSERT INTO usage_day AS known
    SELECT $1, day, meter, app, branch, sum(quantity), -sum(amount) FROM appended WHERE kind = 'usage' GROUP BY 2, 3, 4, 5
    ON CONFLICT (workspace_id, day, meter, app, branch)
    DO UPDATE SET quantity = known.quantity + excluded.quantity, cost = known.cost + excluded.cost
  )
  SELECT FROM appended LIMIT 1`;

/** The ledger. Whatever is posted has a key, and a key is posted once, however often and wherever it is tried. */
@Injectable()
export class Books {
  constructor(private readonly accounts: Accounts) {}

  /** Charges for uses at the plan's present prices. */
  async charge(tx: Transaction, key: string, uses: readonly Use[]): Promise<void> {
    const account = await this.accounts.lock(tx);
    const costOf = ({ meter, quantity }: Use): number => quantity * (account.plan.prices.get(meter) ?? 0);
    const entries = uses.map((use): Entry => ({ ...use, kind: 'usage', amount: -costOf(use) }));
    await this.append(tx, account, key, entries);
    await this.settle(tx);
  }

  /** Charges for the calls that the audit trail has gained. The caller then holds the lock. */
  async chargeCalls(tx: Transaction): Promise<void> {
    await this.accounts.lock(tx);
    const calls = await tx.first<{ key: string; uses: Use[] | null }>(TAKE_CALLS, [tx.workspace]);
    if (calls?.uses) await this.charge(tx, calls.key, calls.uses);
  }

  /** Returns false if the key had been posted. */
  async pay(tx: Transaction, key: string, kind: 'top_up' | 'credit', amount: number): Promise<boolean> {
    const posted = await this.append(tx, await this.accounts.lock(tx), key, [{ kind, amount }]);
    await this.settle(tx);
    return posted;
  }

  /** Stops or resumes the workspace by where it stands now. The caller holds the lock. */
  async settle(tx: Transaction): Promise<Account> {
    let account = await this.accounts.of(tx);
    const { paid, startingCredit: amount } = account.plan;
    if (amount > 0 && (await this.append(tx, account, STARTING_CREDIT, [{ kind: 'credit', amount }]))) {
      account = await this.accounts.of(tx);
    }
    const now = new Date();
    const overdueSince = paid && account.balance <= 0 ? (account.overdueSince ?? now.toISOString()) : null;
    const standing = standingOf({ ...account, overdueSince }, now.getTime());
    if (standing !== account.standing || overdueSince !== account.overdueSince) {
      this.accounts.keep(tx, { standing, overdue_since: overdueSince });
    }
    if (stops(standing) !== stops(account.standing)) {
      tx.send('UPDATE workspace SET stopped = $2 WHERE id = $1', [tx.workspace, stops(standing)]);
    }
    return { ...account, standing, overdueSince };
  }

  private async append(tx: Transaction, account: Account, key: string, entries: readonly Entry[]): Promise<boolean> {
    let { balance, entries: number } = account;
    const rows = entries.map((entry) => ({ ...entry, number: ++number, balance: (balance += entry.amount) }));
    return (await tx.rows(APPEND, [tx.workspace, key, JSON.stringify(rows)])).length > 0;
  }
}

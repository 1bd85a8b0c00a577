import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { Refusal } from '@remit/kernel';
import { Execs } from '@remit/pipeline';
import { Accounts } from '../ledger/accounts.js';
import type { Limit } from './plans.js';

const FULL: Record<Limit, (most: number) => string> = {
  app_limit: (most) => `allows ${most} apps. Archive one, or ask an operator for a larger plan.`,
  branch_limit: (most) => `allows ${most} open branches in an app. Close one with app_branch_close.`,
  sandbox_limit: (most) => `runs ${most} sandboxes at once, and all are in use. Try again when an exec has ended.`,
};

/** What a workspace's plan lets it have and do. */
@Injectable()
export class Allowances {
  constructor(
    private readonly accounts: Accounts,
    execs: Execs,
  ) {
    execs.beforeSandbox((tx) =>
      this.checkRoom(tx, 'sandbox_limit', `exec WHERE workspace_id = $1 AND ended_at IS NULL AND sandboxed`),
    );
  }

  /**
   * Refuses one more. Others who ask wait for this transaction, so the limit holds if it also adds the thing.
   * @param things The table and condition that find those there are, with the workspace as $1.
   */
  async checkRoom(tx: Transaction, limit: Limit, things: string, values: readonly unknown[] = []): Promise<void> {
    tx.lock(limit);
    const [plan, { count }] = await Promise.all([
      this.accounts.planOf(tx),
      tx.one<{ count: number }>(`SELECT count(*) FROM ${things}`, [tx.workspace, ...values]),
    ]);
    if (count >= plan[limit]) throw new Refusal(limit, `The plan ${plan.name} ${FULL[limit](plan[limit])}`);
  }

  /** A payment ties what the public sees to someone who can be found. */
  async checkMayGoPublic(tx: Transaction): Promise<void> {
    const { plan, toppedUp } = await this.accounts.of(tx);
    if (!plan.paid || toppedUp) return;
    throw new Refusal('top_up_required', 'Going public takes a first top-up. An owner makes it on the billing page.');
  }
}

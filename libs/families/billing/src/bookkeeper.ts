import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Accounts } from './ledger/accounts.js';
import { Books } from './ledger/books.js';
import { Notices } from './ledger/notices.js';
import { Reloads } from './stripe/reloads.js';
import { UNPOSTED, usesIn } from './usage/audited-uses.js';
import type { Use } from './usage/use.js';

const ROWS_PER_POSTING = 200_000;

// Rows commit out of order, so a batch stops short of any transaction that is still open.
const TAKE_CALLS = `
  WITH batch AS (
    ${UNPOSTED} AND xact < (SELECT trail_place(pg_snapshot_xmin(pg_current_snapshot())))
    ORDER BY xact, seq LIMIT ${ROWS_PER_POSTING})
  UPDATE billing_account SET (xact, seq) = (last.xact, last.seq)
  FROM (SELECT xact, seq FROM batch ORDER BY xact DESC, seq DESC LIMIT 1) last WHERE workspace_id = $1
  RETURNING 'calls to ' || last.xact || '-' || last.seq AS key, (SELECT json_agg(uses) FROM (${usesIn('batch')}) uses) AS uses`;

/** Goes round the accounts: posts their calls from the audit trail, stops and resumes them, warns, and reloads. */
@Injectable()
export class Bookkeeper {
  constructor(
    config: Config,
    background: Background,
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly books: Books,
    private readonly notices: Notices,
    private readonly reloads: Reloads,
  ) {
    background.assign(config.settings.REMIT_METER_SECONDS * 1000, () => this.goRound());
  }

  private async goRound(): Promise<void> {
    for (const { id } of await this.database.instance<{ id: string }>('SELECT open_accounts() AS id')) {
      await this.database.transaction(id, (tx) => this.attend(tx));
    }
  }

  private async attend(tx: Transaction): Promise<void> {
    await this.accounts.lock(tx);
    const calls = await tx.first<{ key: string; uses: Use[] | null }>(TAKE_CALLS, [tx.workspace]);
    if (calls?.uses) await this.books.charge(tx, calls.key, calls.uses);
    const account = await this.books.settle(tx);
    // Owners whose card is about to be charged need no warning.
    if (!this.reloads.begin(tx, account)) await this.notices.ofStanding(tx, account);
  }
}

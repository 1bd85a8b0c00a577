import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Books } from './ledger/books.js';
import { Notices } from './ledger/notices.js';
import { Reloads } from './stripe/reloads.js';

/** Goes round the accounts: posts their calls from the audit trail, stops and resumes them, warns, and reloads. */
@Injectable()
export class Bookkeeper {
  constructor(
    config: Config,
    background: Background,
    private readonly database: Database,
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
    await this.books.chargeCalls(tx);
    const account = await this.books.settle(tx);
    // Owners whose card is about to be charged need no warning.
    if (!this.reloads.begin(tx, account)) await this.notices.ofStanding(tx, account);
  }
}

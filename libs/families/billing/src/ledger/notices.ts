import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { Config, Mailer } from '@remit/platform';
import { decimalOf } from '../money.js';
import { Plans } from '../plan/plans.js';
import { Accounts, type Account } from './accounts.js';
import { stops, stopsAt, type Standing } from './standing.js';

const STOPPED = 'Nothing is lost, and people can still read and export. Changes and apps wait until';

type Notice = (account: Account) => [news: string, detail: string];

const NOTICES: Record<Standing, Notice> = {
  good: () => ['is running again', 'Changes and apps work as before.'],
  near_limit: () => ['is near its spending limit', 'It stops when it reaches the limit.'],
  low: () => ['has a low balance', 'Top it up before it runs out.'],
  overdue: (account) => ['has run out of balance', `Unless it is topped up, it stops at ${stopsAt(account) ?? ''}.`],
  unpaid: () => ['is stopped until it is paid', `${STOPPED} it is topped up.`],
  limit_reached: () => ['is stopped at its spending limit', `${STOPPED} the limit is raised or the month ends.`],
};

/** Mail to a workspace's owners about its money. */
@Injectable()
export class Notices {
  constructor(
    private readonly config: Config,
    private readonly mailer: Mailer,
    private readonly plans: Plans,
    private readonly accounts: Accounts,
  ) {}

  /** Tells of each change of standing once. The caller holds the lock. */
  async ofStanding(tx: Transaction, account: Account): Promise<void> {
    const { standing, told } = account;
    if (standing === told) return;
    this.accounts.keep(tx, { told: standing });
    if (standing !== 'good' || stops(told)) await this.send(tx, account, ...NOTICES[standing](account));
  }

  /** Sent once the transaction has committed. The console says the same, so a mail that fails is only logged. */
  async send(tx: Transaction, { balance, spent, limit }: Account, news: string, detail: string): Promise<void> {
    const owners = await tx.rows<{ email: string; slug: string }>(
      `SELECT email, slug FROM member m JOIN person p ON p.id = m.person_id JOIN workspace w ON w.id = m.workspace_id
       WHERE m.workspace_id = $1 AND role = 'owner' AND NOT m.archived`,
      [tx.workspace],
    );
    const money = (amount: number): string => `${decimalOf(amount)} ${this.plans.currency.toUpperCase()}`;
    const text =
      `${detail}\n\nIts balance is ${money(balance)}. This month it has spent ${money(spent)} of ${money(limit)}.\n\n` +
      `${this.config.publicUrl}/billing`;
    tx.afterCommit(() => {
      for (const { email, slug } of owners)
        this.mailer.post({ to: email, subject: `The workspace ${slug} ${news}`, text });
    });
  }
}

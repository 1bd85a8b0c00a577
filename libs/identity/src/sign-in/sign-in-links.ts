import { Injectable } from '@nestjs/common';
import { Database, NO_WORKSPACE, type Transaction } from '@remit/database';
import { Config } from '@remit/platform';
import { Credentials } from '../credentials.js';
import { SESSION_SECONDS } from '../http/session-cookie.js';
import { Person } from '../person.entity.js';

export const LINK_MINUTES = 30;

@Injectable()
export class SignInLinks {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly credentials: Credentials,
  ) {}

  create(tx: Transaction, personId: string): string {
    const secret = this.credentials.issue(tx, 'link', { personId, seconds: LINK_MINUTES * 60 });
    return `${this.config.publicUrl}/sign-in/${secret}`;
  }

  /** Trades a link for a session's secret, once. */
  redeem(link: string): Promise<string | undefined> {
    return this.database.transaction(NO_WORKSPACE, async (tx) => {
      const personId = await this.credentials.spend(tx, 'link', link);
      if (personId === undefined) return undefined;
      await tx.orm.update(Person, personId, { signedInAt: new Date() });
      return this.credentials.issue(tx, 'session', { personId, seconds: SESSION_SECONDS });
    });
  }
}

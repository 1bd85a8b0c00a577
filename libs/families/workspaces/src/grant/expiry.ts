import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Config, Mailer } from '@remit/platform';

const HOUR_MS = 3_600_000;

interface Expiring {
  readonly id: string;
  readonly name: string;
  readonly account: string;
  readonly workspace: string;
  readonly expires_at: string;
  readonly recipients: readonly string[];
}

/** Warns before a service account's token expires, and drops what has expired. */
@Injectable()
export class Expiry {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly background: Background,
    private readonly mailer: Mailer,
  ) {}

  watch(): void {
    this.background.every(HOUR_MS, async () => {
      await this.database.instance('DELETE FROM oauth_record WHERE expires_at < now()');
      await this.database.instance('DELETE FROM spent_challenge WHERE expires_at < now()');
      for (const grant of await this.database.instance<Expiring>('SELECT * FROM expiring_grants()')) {
        await this.warn(grant);
      }
    });
  }

  /** The mark keeps other replicas from sending too. It is taken back if nobody could be told. */
  private async warn({ id, name, account, workspace, expires_at, recipients }: Expiring): Promise<void> {
    const mark = (warned: boolean): Promise<object[]> =>
      this.database.instance('UPDATE access_grant SET warned = $2 WHERE id = $1 AND warned <> $2 RETURNING 1', [
        id,
        warned,
      ]);
    if ((await mark(true)).length === 0) return;
    const subject = `The token of ${account} expires on ${expires_at.slice(0, 10)}`;
    const text =
      `The token "${name}" of the service account ${account} in ${workspace} stops working at ${expires_at}.\n\n` +
      `An admin can replace it without a gap at ${this.config.publicUrl}/members/service-accounts`;
    await Promise.any(recipients.map((to) => this.mailer.send({ to, subject, text }))).catch(() => mark(false));
  }
}

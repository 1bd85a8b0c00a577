import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { Config } from '@remit/platform';
import { Credentials } from './credentials.js';

export const LINK_MINUTES = 30;

@Injectable()
export class SignInLinks {
  constructor(
    private readonly config: Config,
    private readonly credentials: Credentials,
  ) {}

  create(tx: Transaction, personId: string): string {
    return this.urlOf(this.credentials.issue(tx, 'link', { personId, seconds: LINK_MINUTES * 60 }));
  }

  /** A link that lasts as long as an invitation. That may be forwarded, so only an empty, unused account gets one. */
  async welcome(tx: Transaction, personId: string, seconds: number): Promise<string | undefined> {
    if (!(await this.isNewcomer(tx, personId))) return undefined;
    return this.urlOf(this.credentials.issue(tx, 'welcome', { personId, seconds }));
  }

  /** Uses a link up. Returns its person if it was still good. */
  async spend(tx: Transaction, link: string): Promise<string | undefined> {
    const personId = await this.credentials.spend(tx, 'link', link);
    if (personId !== undefined) return personId;
    const id = await this.credentials.spend(tx, 'welcome', link);
    return id !== undefined && (await this.isNewcomer(tx, id)) ? id : undefined;
  }

  private async isNewcomer(tx: Transaction, personId: string): Promise<boolean> {
    const found = await tx.first(
      `SELECT FROM person WHERE id = $1 AND signed_in_at IS NULL AND json_array_length(identify(id, NULL)->'seats') = 0`,
      [personId],
    );
    return found !== undefined;
  }

  private urlOf(secret: string): string {
    return `${this.config.publicUrl}/sign-in/${secret}`;
  }
}

import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { Config } from '@remit/platform';
import { IsNull } from 'typeorm';
import { Credentials } from './credentials.js';
import { Person } from './person.entity.js';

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

  /** A link that lasts as long as an invitation, for someone who has never signed in. */
  welcome(tx: Transaction, personId: string, seconds: number): string {
    return this.urlOf(this.credentials.issue(tx, 'welcome', { personId, seconds }));
  }

  /** Uses a link up. Returns its person if it was still good. */
  async spend(tx: Transaction, link: string): Promise<string | undefined> {
    const personId = await this.credentials.spend(tx, 'link', link);
    if (personId !== undefined) return personId;
    const id = await this.credentials.spend(tx, 'welcome', link);
    return id !== undefined && (await tx.orm.existsBy(Person, { id, signedInAt: IsNull() })) ? id : undefined;
  }

  private urlOf(secret: string): string {
    return `${this.config.publicUrl}/sign-in/${secret}`;
  }
}

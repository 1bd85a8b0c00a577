import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import type { Caller } from './caller.js';

export type CredentialKind = 'token' | 'session' | 'link';

// The prefix lets secret scanners find a leaked credential.
const PREFIXES: Record<CredentialKind, string> = { token: 'remit_', session: 'remits_', link: 'remitl_' };

/** What is stored of a credential. Its 256 random bits need no salt, and no slow hash. */
export function hashOf(kind: CredentialKind, secret: string): string {
  return hash('sha256', `${kind} ${secret}`, 'base64url');
}

export interface Holder {
  readonly personId: string;
  readonly grantId?: string;
  /** Left out for a token that lasts as long as its grant. */
  readonly seconds?: number;
}

/** Bearer tokens, console sessions and sign-in links: random secrets, stored only as hashes. */
@Injectable()
export class Credentials {
  /** Returns the secret, which cannot be had again. */
  issue(tx: Transaction, kind: CredentialKind, { personId, grantId, seconds }: Holder): string {
    const secret = PREFIXES[kind] + randomBytes(32).toString('base64url');
    tx.send(
      `INSERT INTO credential (hash, kind, person_id, grant_id, expires_at)
       VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5))`,
      [hashOf(kind, secret), kind, personId, grantId, seconds],
    );
    return secret;
  }

  /** Ends the caller's console session, or all of their person's. Returns how many. */
  async endSessions(tx: Transaction, { person, credential }: Caller, all: boolean): Promise<number> {
    const ended = await tx.rows(
      `DELETE FROM credential WHERE kind = 'session' AND person_id = $1 AND ($2 OR hash = $3) RETURNING 1`,
      [person.id, all, credential],
    );
    return ended.length;
  }

  /** Uses a credential up. Returns its person if it was still good. */
  async spend(tx: Transaction, kind: CredentialKind, secret: string): Promise<string | undefined> {
    const spent = await tx.first<{ person_id: string }>(
      'DELETE FROM credential WHERE hash = $1 AND expires_at > now() RETURNING person_id',
      [hashOf(kind, secret)],
    );
    return spent?.person_id;
  }
}

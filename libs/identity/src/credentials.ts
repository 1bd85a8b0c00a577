import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import type { Caller, SignIn } from './caller.js';

/** A `welcome` is a link in an invitation. It lasts longer, and so works only for a person's first sign-in. */
export type CredentialKind = 'token' | 'session' | 'link' | 'welcome' | 'scim';

// The prefix lets secret scanners find a leaked credential.
const PREFIXES: Record<CredentialKind, string> = {
  token: 'remit_',
  scim: 'remit_',
  session: 'remits_',
  link: 'remitl_',
  welcome: 'remitl_',
};

export const newSecret = (kind: CredentialKind): string => PREFIXES[kind] + randomBytes(32).toString('base64url');

/** What is stored of a credential. Its 256 random bits need no salt, and no slow hash. */
export function hashOf(kind: CredentialKind, secret: string): string {
  return hash('sha256', `${kind} ${secret}`, 'base64url');
}

export interface Holder {
  readonly personId: string;
  readonly grantId?: string;
  /** Left out for a token that lasts as long as its grant. */
  readonly seconds?: number;
  /** For a session: what it proves. */
  readonly signIn?: Omit<SignIn, 'since'> & Partial<SignIn>;
}

/** Bearer tokens, console sessions and sign-in links: random secrets, stored only as hashes. */
@Injectable()
export class Credentials {
  /** Returns the secret, which cannot be had again. */
  issue(tx: Transaction, kind: CredentialKind, holder: Holder, secret = newSecret(kind)): string {
    const { personId, grantId, seconds, signIn: { ownsAccount = false, signedOn = [], since = null } = {} } = holder;
    // What a session proved earlier is carried over with its age, and so lasts no longer for it.
    tx.send(
      `INSERT INTO credential (hash, kind, person_id, grant_id, owns_account, signed_on, created_at, expires_at)
       VALUES ($1, $2, $3, $4, $5, $6, coalesce($7, now()), coalesce($7, now()) + make_interval(secs => $8))`,
      [hashOf(kind, secret), kind, personId, grantId, ownsAccount, signedOn, since, seconds],
    );
    return secret;
  }

  /** Ends the caller's console session, or all of their person's that it can speak for. Returns how many. */
  async endSessions(tx: Transaction, { person, credential, session }: Caller, all: boolean): Promise<number> {
    const ended = await tx.rows(
      `DELETE FROM credential WHERE kind = 'session' AND person_id = $1
       AND (hash = $2 OR ($3 AND ($4 OR (NOT owns_account AND signed_on <@ $5)))) RETURNING 1`,
      [person.id, credential, all, session?.ownsAccount, session?.signedOn],
    );
    return ended.length;
  }

  /** Ends a session that another takes the place of. Returns what it proved, unless it has ended meanwhile. */
  async supersede(tx: Transaction, { credential, session }: Caller): Promise<SignIn | undefined> {
    const ended = await tx.first('DELETE FROM credential WHERE hash = $1 RETURNING 1', [credential]);
    return ended && session;
  }

  /** Ends the sessions that rest on the word of this workspace's provider. */
  endSignOns(tx: Transaction): void {
    tx.send('DELETE FROM credential WHERE $1 = ANY (signed_on)', [tx.workspace]);
  }

  /** Lets a grant's present tokens run out within this time. */
  retire(tx: Transaction, grantId: string, seconds: number): void {
    tx.send(
      `UPDATE credential SET expires_at = least(
         expires_at, now() + make_interval(secs => $2), (SELECT expires_at FROM access_grant WHERE id = $1))
       WHERE grant_id = $1`,
      [grantId, seconds],
    );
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

import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { Batcher } from '@remit/platform';
import type { Caller, SignIn } from './caller.js';
import type { Authenticated } from './http/authenticated.js';
import { asSignedIn } from './session.js';

interface Found {
  readonly hash: string;
  readonly caller: Caller | null;
  readonly sign_in: SignIn | null;
}

function proofOf({ hash, caller, sign_in }: Found): Authenticated | undefined {
  return caller ? { ...(sign_in ? asSignedIn(caller, sign_in) : caller), credential: hash } : undefined;
}

/** Finds out who is calling. Nothing is cached, so a revocation holds from the next call on, on every replica. */
@Injectable()
export class Authenticator {
  private readonly lookups = new Batcher<string, Authenticated | undefined>(async (hashes) => {
    const found = await this.database.instance<Found>(
      `SELECT hash, identify(person_id, grant_id) AS caller, CASE WHEN grant_id IS NULL THEN
         json_build_object('ownsAccount', owns_account, 'signedOn', signed_on, 'since', created_at) END AS sign_in
       FROM credential WHERE hash = ANY ($1) AND (expires_at IS NULL OR expires_at > now())`,
      [[...new Set(hashes)]],
    );
    const callers = new Map(found.map((row) => [row.hash, proofOf(row)]));
    return (hash) => callers.get(hash);
  });

  constructor(private readonly database: Database) {}

  /** The caller behind a credential's hash. Concurrent requests share one round trip. */
  byCredential(hash: string): Promise<Authenticated | undefined> {
    return this.lookups.submit(hash);
  }

  /** A past caller as they stand now, for work that runs later on their behalf. */
  async again(personId: string, grantId: string | null, nested = false): Promise<Caller | undefined> {
    const [found] = await this.database.instance<{ caller: Caller | null }>('SELECT identify($1, $2) AS caller', [
      personId,
      grantId,
    ]);
    return found?.caller ? { ...found.caller, nested } : undefined;
  }
}

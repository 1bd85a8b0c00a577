import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { Batcher } from '@remit/platform';
import type { Caller } from './caller.js';
import type { Authenticated } from './http/authenticated.js';

/** Finds out who is calling. Nothing is cached, so a revocation holds from the next call on, on every replica. */
@Injectable()
export class Authenticator {
  private readonly lookups = new Batcher<string, Authenticated | undefined>(async (hashes) => {
    const found = await this.database.instance<{ hash: string; caller: Caller | null }>(
      `SELECT hash, identify(person_id, grant_id) AS caller FROM credential
       WHERE hash = ANY ($1) AND (expires_at IS NULL OR expires_at > now())`,
      [[...new Set(hashes)]],
    );
    const callers = new Map(found.map(({ hash, caller }) => [hash, caller && { ...caller, credential: hash }]));
    return (hash) => callers.get(hash) ?? undefined;
  });

  constructor(private readonly database: Database) {}

  /** The caller behind a credential's hash. Concurrent requests share one round trip. */
  byCredential(hash: string): Promise<Authenticated | undefined> {
    return this.lookups.submit(hash);
  }

  /** A past caller as they stand now, for work that runs later on their behalf. */
  async again(personId: string, grantId: string | null): Promise<Caller | undefined> {
    const [found] = await this.database.instance<{ caller: Caller | null }>('SELECT identify($1, $2) AS caller', [
      personId,
      grantId,
    ]);
    return found?.caller ?? undefined;
  }
}

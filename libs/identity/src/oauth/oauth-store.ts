import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, NO_WORKSPACE } from '@remit/database';
import { Keyring } from '@remit/platform';
import type { Adapter, AdapterPayload } from 'oidc-provider';
import { Credentials } from '../credentials.js';

/**
 * How long a refresh token goes on working after its first use. Several copies of one client share a stored token,
 * and each refreshes when it next needs to. Later than this, a reuse is taken for theft and ends the grant.
 */
const REUSE_SECONDS = 24 * 3600;

/** Anyone can register a client, so one that nobody consents to is dropped. */
const UNUSED_CLIENT_SECONDS = 30 * 24 * 3600;

export interface StoreEvents {
  /** The error for a code that another request has just used. */
  readonly alreadyUsed: () => Error;
  readonly onGrantEnded: (personId: string, grantId: string) => Promise<void>;
}

const nothing = (): Promise<undefined> => Promise.resolve(undefined);

/** The OAuth server's memory. An id is often the token itself, so ids are hashed and payloads encrypted. */
@Injectable()
export class OAuthStore {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
    private readonly credentials: Credentials,
  ) {}

  adapterFor(model: string, events: StoreEvents): Adapter {
    const unused = { findByUid: nothing, findByUserCode: nothing };
    // The console's session is the only one, so each authorization asks the person who is signed in now.
    if (model === 'Session') {
      return {
        ...unused,
        upsert: nothing,
        find: nothing,
        consume: nothing,
        destroy: nothing,
        revokeByGrantId: nothing,
      };
    }
    return {
      ...unused,
      upsert: (id, payload, seconds) => this.upsert(model, id, payload, seconds),
      find: (id) => this.find(model, id),
      consume: async (id) => {
        const first = await this.database.instance(
          'UPDATE oauth_record SET consumed_at = now() WHERE key = $1 AND consumed_at IS NULL RETURNING 1',
          [this.keyOf(model, id)],
        );
        if (first.length === 0 && model !== 'RefreshToken') throw events.alreadyUsed();
      },
      destroy: async (id) => {
        const personId = model === 'Grant' ? (await this.find(model, id))?.accountId : undefined;
        if (personId !== undefined) await events.onGrantEnded(personId, id);
        await this.database.instance('DELETE FROM oauth_record WHERE key = $1', [this.keyOf(model, id)]);
      },
      revokeByGrantId: async (grantId) => {
        await this.database.instance('DELETE FROM oauth_record WHERE grant_id = $1', [grantId]);
      },
    };
  }

  async keepClient(clientId: string): Promise<void> {
    await this.database.instance('UPDATE oauth_record SET expires_at = NULL WHERE key = $1', [
      this.keyOf('Client', clientId),
    ]);
  }

  private keyOf(model: string, id: string): string {
    return hash('sha256', `${model} ${id}`, 'base64url');
  }

  private upsert(model: string, id: string, payload: AdapterPayload, seconds?: number): Promise<void> {
    const key = this.keyOf(model, id);
    const { accountId: personId, grantId } = payload;
    const wrapped = this.keyring.wrap(Buffer.from(JSON.stringify(payload)), `oauth ${key}`);
    return this.database.transaction(NO_WORKSPACE, async (tx) => {
      // An access token is a credential like any other, so checking one never involves the OAuth server.
      if (model === 'AccessToken' && personId) this.credentials.issue(tx, 'token', { personId, grantId, seconds }, id);
      await tx.rows(
        `INSERT INTO oauth_record (key, grant_id, payload, expires_at)
         VALUES ($1, $2, $3, now() + make_interval(secs => $4))
         ON CONFLICT (key) DO UPDATE SET payload = excluded.payload, expires_at = excluded.expires_at`,
        [key, grantId, wrapped, model === 'Client' ? UNUSED_CLIENT_SECONDS : seconds],
      );
    });
  }

  private async find(model: string, id: string): Promise<AdapterPayload | undefined> {
    const key = this.keyOf(model, id);
    const [found] = await this.database.instance<{ payload: Buffer; consumed: boolean | null }>(
      `SELECT payload, consumed_at <= now() - make_interval(secs => $2) AS consumed FROM oauth_record
       WHERE key = $1 AND (expires_at IS NULL OR expires_at > now())`,
      [key, model === 'RefreshToken' ? REUSE_SECONDS : 0],
    );
    if (!found) return undefined;
    const payload = JSON.parse(this.keyring.unwrap(found.payload, `oauth ${key}`).toString()) as AdapterPayload;
    return found.consumed ? { ...payload, consumed: true } : payload;
  }
}

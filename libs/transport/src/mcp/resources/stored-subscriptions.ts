import { INVALID_PARAMS, ProtocolError, ResourceNotFoundError } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Database, type Signal } from '@remit/database';
import type { Caller } from '@remit/identity';
import type { Visit } from '../visit.js';
import { SUBSCRIPTION_LIMIT, Subscriptions, type Watched } from './subscriptions.js';

const KEPT = `now() + interval '7 days'`;

/** A 2025 client subscribes in one request and listens in another, so its subscriptions wait in the database. */
@Injectable()
export class StoredSubscriptions {
  constructor(
    private readonly database: Database,
    private readonly subscriptions: Subscriptions,
  ) {}

  async add(uri: string, visit: Visit, session: string): Promise<void> {
    const caller = await visit.caller();
    const [watched] = await this.subscriptions.admit([uri], visit);
    if (!watched) throw new ResourceNotFoundError(uri);
    if ((await this.of(caller, session)).length >= SUBSCRIPTION_LIMIT) {
      throw new ProtocolError(INVALID_PARAMS, `You have ${SUBSCRIPTION_LIMIT} subscriptions already. End one.`);
    }
    await this.database.instance(
      `WITH old AS (DELETE FROM mcp_subscription WHERE expires_at < now() AND uri <> $3)
       INSERT INTO mcp_subscription VALUES ($1, $2, $3, $4, ${KEPT})
       ON CONFLICT (grant_id, session, uri) DO UPDATE SET expires_at = excluded.expires_at`,
      [caller.grant?.id, session, uri, watched.stamp],
    );
    await this.announce(caller);
  }

  async remove(uri: string, caller: Caller, session: string): Promise<void> {
    await this.database.instance('DELETE FROM mcp_subscription WHERE grant_id = $1 AND session = $2 AND uri = $3', [
      caller.grant?.id,
      session,
      uri,
    ]);
    await this.announce(caller);
  }

  /** The session's subscriptions, which asking keeps alive. */
  of({ grant }: Caller, session: string): Promise<Watched[]> {
    return this.database.instance(
      `UPDATE mcp_subscription SET expires_at = ${KEPT} WHERE grant_id = $1 AND session = $2 RETURNING uri, stamp`,
      [grant?.id, session],
    );
  }

  private async announce({ grant }: Caller): Promise<void> {
    const signal: Signal = { topic: 'subscription', id: grant?.id };
    await this.database.instance(`SELECT pg_notify('remit', $1)`, [JSON.stringify(signal)]);
  }
}

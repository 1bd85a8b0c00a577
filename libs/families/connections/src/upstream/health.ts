import { Injectable } from '@nestjs/common';
import { Database, type Session } from '@remit/database';
import { Doc, IsTime, Refusal } from '@remit/kernel';
import { IsBoolean, IsString } from 'class-validator';
import { LRUCache } from 'lru-cache';
import type { Service } from '../connection/connection.js';

export class HealthReport {
  @Doc('Whether the service was reached, and took the credentials.') @IsBoolean() readonly ok!: boolean;
  @Doc('What happened.') @IsString() readonly detail!: string;
  @Doc('When.') @IsTime() readonly at!: string;
}

/** The refusals that say something of the connection, and not of one call. */
const FAULTS = new Map([
  ['upstream', 'It could not be reached.'],
  ['outcome_unknown', 'It gave no whole answer.'],
  ['token', 'It would not issue a token.'],
  ['unopened', 'The secret cannot be opened. Set it again.'],
]);

/** How each connection's latest calls went. A row holds a status, and nothing of any call's values. */
@Injectable()
export class Health {
  /** What this process wrote within the last minute, so that a busy connection costs no write for each call. */
  private readonly written = new LRUCache<string, boolean>({ max: 10_000, ttl: 60_000 });

  constructor(private readonly database: Database) {}

  of(db: Session, { id }: Service): Promise<HealthReport | undefined> {
    return db.first('SELECT ok, detail, at FROM connection_health WHERE workspace_id = $1 AND id = $2', [
      db.workspace,
      id,
    ]);
  }

  /** Notes how an exchange with the service ends, and passes that on. */
  async watch<Reply extends { status: number }>(service: Service, exchange: Promise<Reply>): Promise<Reply> {
    try {
      const reply = await exchange;
      this.note(service, reply.status !== 401 && reply.status < 500, `It answered ${reply.status}.`);
      return reply;
    } catch (error) {
      const fault =
        error instanceof Refusal && (error.code !== 'upstream' || error.retryable) && FAULTS.get(error.code);
      if (fault) this.note(service, false, fault);
      throw error;
    }
  }

  private note({ workspaceId, id }: Service, ok: boolean, detail: string): void {
    if (this.written.get(id) === ok) return;
    this.written.set(id, ok);
    const sql = `INSERT INTO connection_health VALUES ($1, $2, $3, $4, $5) ON CONFLICT (workspace_id, id)
      DO UPDATE SET ok = $3, detail = $4, at = $5 WHERE connection_health.at <= $5`;
    const values = [workspaceId, id, ok, detail, new Date()];
    this.database.transaction(workspaceId, (tx) => tx.rows(sql, values)).catch(() => this.written.delete(id));
  }
}

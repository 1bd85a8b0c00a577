import { LRUCache } from 'lru-cache';
import type { QueryResult, QueryResultRow } from 'pg';
import type { Connection, ConnectionPool, Statement } from './connections.js';

const LONGEST = 16;
const QUICK_MS = 10;

interface Convoy {
  readonly connection: Promise<Connection>;
  size: number;
  underWay: number;
}

/**
 * Lets a workspace's concurrent runs of one quick statement share a connection and a packet, since waking a database
 * process costs more than such a statement does. One that is new, or was slow last time, runs alone and delays no other.
 */
export class Convoys {
  private readonly quick = new LRUCache<string, true>({ max: 2_000 });
  private readonly forming = new Map<string, Convoy>();

  constructor(private readonly pool: ConnectionPool) {}

  async query<Row extends QueryResultRow>(workspace: string, statement: Statement): Promise<QueryResult<Row>> {
    const key = workspace + statement.text;
    const convoy = this.forming.get(key) ?? this.form(key, workspace);
    convoy.underWay += 1;
    if (++convoy.size === LONGEST) this.forming.delete(key);
    const connection = await convoy.connection;
    const began = performance.now();
    try {
      return await connection.query<Row>(statement);
    } finally {
      if (--convoy.underWay === 0) {
        connection.release();
        this.quick.set(key, performance.now() - began < QUICK_MS * convoy.size || undefined);
      }
    }
  }

  private form(key: string, workspace: string): Convoy {
    if (!this.quick.has(key)) return { connection: this.pool.borrow(workspace), size: 0, underWay: 0 };
    // It leaves at the end of this turn of the event loop, or when a connection is free.
    const connection = new Promise(setImmediate)
      .then(() => this.pool.borrow(workspace))
      .finally(() => this.forming.get(key) === convoy && this.forming.delete(key));
    const convoy: Convoy = { connection, size: 0, underWay: 0 };
    this.forming.set(key, convoy);
    return convoy;
  }
}

import type { OnApplicationShutdown } from '@nestjs/common';
import type { QueryResultRow } from 'pg';
import type { DataSource } from 'typeorm';
import { ConnectionPool } from './connections.js';
import { Convoys } from './convoys.js';
import type { Endpoint } from './endpoint.js';
import { NO_WORKSPACE, Reader, type Session } from './session.js';
import { Transaction } from './transaction.js';

/** The way to the database. Every session is confined to one workspace by row-level security. */
export class Database implements OnApplicationShutdown {
  // Separate pools: slow writes cannot starve reads, and neither can starve authentication or the audit trail.
  private readonly reads: ConnectionPool;
  private readonly writes: ConnectionPool;
  private readonly system: ConnectionPool;
  private readonly convoys: Convoys;

  constructor(
    { app }: Endpoint,
    private readonly entities: DataSource,
  ) {
    this.reads = new ConnectionPool(app, 8, true);
    this.convoys = new Convoys(this.reads);
    this.writes = new ConnectionPool(app, 8);
    this.system = new ConnectionPool(app, 4);
  }

  reader(workspace: string): Session {
    return new Reader(workspace, this.entities, this.convoys);
  }

  async transaction<Result>(workspace: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const connection = await this.writes.borrow(workspace);
    const tx = new Transaction(workspace, this.entities, connection);
    try {
      const result = await work(tx);
      await tx.commit();
      return result;
    } catch (error) {
      await tx.rollBack();
      throw error;
    } finally {
      connection.release();
    }
  }

  /** One statement outside any workspace: on the instance's own tables, or calling a function that spans workspaces. */
  async instance<Row extends QueryResultRow>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
    return (await this.system.query<Row>(NO_WORKSPACE, { text, values })).rows;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.reads.close(), this.writes.close(), this.system.close()]);
  }
}

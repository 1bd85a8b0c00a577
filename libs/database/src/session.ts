import type { QueryResult, QueryResultRow } from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import type { Statement } from './connections.js';
import type { Convoys } from './convoys.js';

/** The workspace of work that concerns none. No workspace's rows are visible from it. */
export const NO_WORKSPACE = '00000000-0000-0000-0000-000000000000';

/** The database as one workspace sees it. */
export abstract class Session {
  private manager: EntityManager | undefined;

  constructor(
    public workspace: string,
    private readonly entities: DataSource,
  ) {}

  abstract query<Row extends QueryResultRow>(statement: Statement): Promise<QueryResult<Row>>;

  async rows<Row extends QueryResultRow>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
    return (await this.query<Row>({ text, values })).rows;
  }

  async first<Row extends QueryResultRow>(text: string, values: readonly unknown[] = []): Promise<Row | undefined> {
    return (await this.query<Row>({ text, values })).rows[0];
  }

  /** The row of a statement that always has one. */
  async one<Row extends QueryResultRow>(text: string, values: readonly unknown[] = []): Promise<Row> {
    const row = await this.first<Row>(text, values);
    if (!row) throw new Error(`No row came back from: ${text}`);
    return row;
  }

  /** TypeORM, sending its statements through this very session. It has no connection of its own. */
  get orm(): EntityManager {
    const driver = { query: (text: string, values: unknown[] = []) => this.query({ text, values }) };
    this.manager ??= Object.assign(this.entities.createQueryRunner(), {
      connect: () => Promise.resolve(driver),
      isTransactionActive: true,
    }).manager;
    return this.manager;
  }
}

/**
 * A session that cannot write. Under READ COMMITTED each statement has its own snapshot anyway, so it
 * opens no transaction: a read costs one round trip, and holds a connection for no longer.
 */
export class Reader extends Session {
  constructor(
    workspace: string,
    entities: DataSource,
    private readonly pool: Convoys,
  ) {
    super(workspace, entities);
  }

  query<Row extends QueryResultRow>(statement: Statement): Promise<QueryResult<Row>> {
    return this.pool.query(this.workspace, statement);
  }
}

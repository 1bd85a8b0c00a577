import type { Socket } from 'node:net';
import { Turns } from '@remit/platform';
import { LRUCache } from 'lru-cache';
import { Pool, Query, type ClientConfig, type PoolClient, type QueryResult, type QueryResultRow } from 'pg';
import { explainDriverError, Overloaded, STATEMENT_SECONDS, unavailable } from './errors.js';
import { wireTypes } from './wire-types.js';

const CONNECT_MS = 5_000;
/** Opened only for a workspace that has no connection while others have all the rest. */
const SPARE_CONNECTIONS = 2;
/** Longer than any statement may run, so a database that is silent for this long is gone. */
const SILENCE_MS = (STATEMENT_SECONDS + 5) * 1000;
const STATEMENTS_PER_CONNECTION = 400;

const SESSION_OPTIONS = [
  'TimeZone=UTC',
  'DateStyle=ISO',
  'jit=off',
  'lock_timeout=5s',
  `statement_timeout=${STATEMENT_SECONDS}s`,
  'idle_in_transaction_session_timeout=60s',
  'default_transaction_isolation=read\\ committed',
];

const statementNames = new LRUCache<string, string>({ max: 2_000 });
let namesGiven = 0;

function nameOf(text: string): string {
  let name = statementNames.get(text);
  if (name === undefined) statementNames.set(text, (name = `s${++namesGiven}`));
  return name;
}

export interface Statement {
  readonly text: string;
  readonly values?: readonly unknown[];
  /** False for text that is unlikely to be sent again. */
  readonly prepare?: boolean;
}

/** One pipelined connection: statements sent in the same tick share a packet and a round trip. */
export class Connection {
  private workspace: string | undefined;
  private entering: Promise<unknown> | undefined;
  private readonly prepared = new Set<string>();
  private unanswered = 0;
  private corked = false;
  private broken = false;

  constructor(
    private readonly client: PoolClient,
    private readonly turns: Turns,
  ) {
    client.on('error', () => (this.broken = true));
    // The driver's own timer for each statement keeps results alive until a full garbage collection.
    const socket = client.connection.stream as Socket;
    socket.setTimeout(SILENCE_MS).on('timeout', () => this.unanswered > 0 && socket.destroy());
  }

  /** Points row-level security at a workspace. The setting stays with the connection until it has to change. */
  enter(workspace: string): void {
    if (this.workspace === workspace) return;
    this.workspace = workspace;
    this.entering = this.write({ text: `SELECT set_config('remit.workspace', $1, false)`, values: [workspace] }).then(
      () => (this.entering = undefined),
      () => (this.broken = true),
    );
  }

  async query<Row extends QueryResultRow>(statement: Statement): Promise<QueryResult<Row>> {
    const { entering } = this;
    const result = await this.write<Row>(statement);
    if (entering) await entering;
    // If the switch failed, the rows are another workspace's.
    if (entering && this.broken) throw unavailable();
    return result;
  }

  private async write<Row extends QueryResultRow>({
    text,
    values,
    prepare = true,
  }: Statement): Promise<QueryResult<Row>> {
    const name = values && prepare ? nameOf(text) : undefined;
    if (name !== undefined) this.prepared.add(name);
    this.cork();
    this.unanswered += 1;
    try {
      return await new Promise((resolve, reject) => {
        // Given its text alone, the driver does not copy a configuration by its property descriptors.
        const query = new Query<Row>(text, values && [...values], (error, result) =>
          error ? reject(error) : resolve(result),
        );
        this.client.query(Object.assign(query, { name }));
      });
    } catch (error) {
      const explained = explainDriverError(error);
      if ('code' in explained && explained.code === 'unavailable') this.broken = true;
      throw explained;
    } finally {
      this.unanswered -= 1;
    }
  }

  private cork(): void {
    if (this.corked) return;
    const { stream } = this.client.connection;
    this.corked = true;
    stream.cork();
    process.nextTick(() => {
      this.corked = false;
      stream.uncork();
    });
  }

  /** Back to the pool, unless it failed or has gathered too many prepared statements. */
  release(): void {
    this.client.release(this.broken || this.prepared.size > STATEMENTS_PER_CONNECTION);
    if (this.workspace !== undefined) this.turns.giveBack(this.workspace);
  }
}

export class ConnectionPool {
  private readonly pool: Pool;
  private readonly turns: Turns;
  private readonly connections = new WeakMap<PoolClient, Connection>();

  constructor(config: ClientConfig, size: number, readOnly = false) {
    const options = [...SESSION_OPTIONS, `default_transaction_read_only=${String(readOnly)}`];
    this.turns = new Turns({
      shared: size,
      spare: SPARE_CONNECTIONS,
      waitMs: CONNECT_MS,
      late: () => new Overloaded(),
    });
    this.pool = new Pool({
      ...config,
      options: [config.options, ...options.map((option) => `-c ${option}`)].join(' '),
      application_name: 'remit',
      max: size + SPARE_CONNECTIONS,
      pipeline: true,
      keepAlive: true,
      types: wireTypes,
      connectionTimeoutMillis: CONNECT_MS,
      idleTimeoutMillis: 60_000,
    });
    // An idle connection that drops is discarded by the pool, and the next call opens another.
    this.pool.on('error', () => undefined);
  }

  async borrow(workspace: string): Promise<Connection> {
    const turn = this.turns.take(workspace);
    if (turn) await turn;
    const client = await this.pool.connect().catch(() => {
      this.turns.giveBack(workspace);
      throw unavailable();
    });
    let connection = this.connections.get(client);
    if (!connection) this.connections.set(client, (connection = new Connection(client, this.turns)));
    connection.enter(workspace);
    return connection;
  }

  /** Runs one statement on a connection that is held for no longer. */
  async query<Row extends QueryResultRow>(workspace: string, statement: Statement): Promise<QueryResult<Row>> {
    const connection = await this.borrow(workspace);
    try {
      return await connection.query<Row>(statement);
    } finally {
      connection.release();
    }
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

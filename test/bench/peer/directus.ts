import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually, freePort, type TestServer } from '@remit/testing';
import { Client } from 'pg';
import { Pool } from 'undici';
import { CONNECTIONS } from '../drivers.js';
import { exchange } from '../exchange.js';
import { CUSTOMERS, orders, ROWS } from '../orders.js';

const [ADMIN, CLERK] = [randomBytes(16).toString('hex'), randomBytes(16).toString('hex')];

// Nothing is sent anywhere, and the frozen schema cache is its fastest setting.
const SETTINGS = {
  ...{ HOST: '127.0.0.1', TELEMETRY: 'false', EMAIL_VERIFY_SETUP: 'false', SERVE_APP: 'false', LOG_LEVEL: 'warn' },
  ...{ PRESSURE_LIMITER_ENABLED: 'false', CACHE_SCHEMA_FREEZE_ENABLED: 'true', SECRET: ADMIN },
  ...{ ADMIN_EMAIL: 'admin@example.com', ADMIN_PASSWORD: ADMIN, ADMIN_TOKEN: ADMIN },
};

const FIELDS = [
  { field: 'id', type: 'integer', schema: { is_primary_key: true, has_auto_increment: true } },
  { field: 'user_created', type: 'uuid', meta: { special: ['user-created'] }, schema: {} },
  { field: 'title', type: 'string', meta: { required: true }, schema: { is_nullable: false } },
  { field: 'customer', type: 'string', schema: { is_indexed: true } },
  { field: 'amount', type: 'decimal', schema: {} },
  { field: 'status', type: 'string', schema: {} },
  { field: 'due', type: 'date', schema: {} },
];

export interface Item {
  readonly title: string;
  readonly customer: string;
}

/** The same work as Remit's, over one of Directus's protocols. */
export interface Items {
  read(customer: string): Promise<Item[]>;
  create(rows: readonly object[]): Promise<Item[]>;
}

/** Directus on the PostgreSQL of a Remit server, with the same orders, and a clerk under the same row rule. */
export class Directus {
  readonly rest: Items = {
    read: (customer) => this.data('GET', `/items/orders?limit=20&filter[customer][_eq]=${customer}`, undefined, CLERK),
    create: async (rows) => [await this.data<Item>('POST', '/items/incoming', rows[1] ? rows : rows[0], CLERK)].flat(),
  };

  readonly mcp: Items = {
    read: (_eq) =>
      this.items({ action: 'read', collection: 'orders', query: { limit: 20, filter: { customer: { _eq } } } }),
    create: (data) => this.items({ action: 'create', collection: 'incoming', data, query: { limit: -1 } }),
  };

  private constructor(
    readonly process: ChildProcess,
    private readonly pool: Pool,
  ) {}

  /** @param command What runs its `cli/run.js`. */
  static async start([program = '', ...args]: readonly string[], server: TestServer): Promise<Directus> {
    await server.sql('CREATE DATABASE directus');
    const [port, cwd, { host, user }] = [await freePort(), join(server.dataDir, 'directus'), server.databaseAs()];
    for (const folder of ['uploads', 'extensions']) mkdirSync(join(cwd, folder), { recursive: true });
    writeFileSync(join(cwd, 'package.json'), '{}');
    const database = {
      DB_CLIENT: 'pg',
      DB_HOST: host,
      DB_PORT: '5432',
      DB_USER: user,
      DB_PASSWORD: '-',
      DB_DATABASE: 'directus',
    };
    const env = { ...SETTINGS, ...database, HOME: cwd, PORT: String(port), PUBLIC_URL: `http://127.0.0.1:${port}` };
    await promisify(execFile)(program, [...args, 'bootstrap'], { env, cwd });
    const child = spawn(program, [...args, 'start'], { env, cwd, stdio: ['ignore', 2, 2] });
    process.on('exit', () => child.kill());
    const directus = new Directus(child, new Pool(env.PUBLIC_URL, { connections: CONNECTIONS }));
    await eventually(() => directus.data('PATCH', '/settings', { mcp_enabled: true }), 90_000);
    await directus.fill(server);
    return directus;
  }

  async stop(): Promise<void> {
    await this.pool.destroy();
    this.process.kill();
    await once(this.process, 'exit');
  }

  private async fill(server: TestServer): Promise<void> {
    type Made = { id: string };
    const collections = ['orders', 'incoming'];
    for (const collection of collections) {
      await this.data('POST', '/collections', {
        collection,
        schema: {},
        meta: { accountability: 'all' },
        fields: FIELDS,
      });
    }
    const permissions = collections.flatMap((collection) => [
      { collection, action: 'read', fields: ['*'], permissions: { user_created: { _eq: '$CURRENT_USER' } } },
      { collection, action: 'create', fields: ['*'] },
    ]);
    // Its MCP endpoint reads the settings as the caller, which takes the app's access.
    const { id: policy } = await this.data<Made>('POST', '/policies', {
      name: 'Clerks',
      app_access: true,
      permissions,
    });
    const clerk = await this.data<Made>('POST', '/users', {
      email: 'clerk@example.com',
      token: CLERK,
      policies: [{ policy }],
    });

    const client = new Client({ ...server.databaseAs(), database: 'directus' });
    await client.connect();
    for (const table of collections) {
      for (const [creator, count] of [
        [null, CUSTOMERS],
        [clerk.id, ROWS],
      ] as const) {
        await client.query(
          `INSERT INTO ${table} (user_created, title, customer, amount, status, due)
           SELECT $1, title, customer, amount, status, due FROM json_populate_recordset(NULL::${table}, $2)`,
          [creator, JSON.stringify(orders(count))],
        );
      }
    }
    await client.query('VACUUM ANALYZE');
    await client.end();
  }

  private async items(params: object): Promise<Item[]> {
    const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'items', arguments: params } };
    const { result } = await this.send<{ result: { content: { text: string }[] } }>('POST', '/mcp', message, CLERK);
    return (JSON.parse(result.content[0]?.text ?? '') as { raw: Item[] }).raw;
  }

  private async data<Data>(method: string, path: string, body?: unknown, token = ADMIN): Promise<Data> {
    return (await this.send<{ data: Data }>(method, path, body, token)).data;
  }

  private async send<Answer>(method: string, path: string, body: unknown, token: string): Promise<Answer> {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json',
    };
    const { status, text } = await exchange(this.pool, { method, path, headers, body: JSON.stringify(body) });
    if (status !== 200) throw new Error(`Directus answered ${path} with ${text.slice(0, 500)}`);
    return JSON.parse(text) as Answer;
  }
}

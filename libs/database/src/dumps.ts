import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { provide, SetupError } from '@remit/platform';
import { Client } from 'pg';
import { CREATE_APP_ROLE, MARK_DECIMALS_LEAKPROOF } from './cluster-set-up.js';
import { postgresProgram } from './embedded/postgres-program.js';
import type { Endpoint } from './endpoint.js';

/** A connection with the owner's rights, for a `remit` command. No call gets one. */
export async function asOwner<Result>({ owner }: Endpoint, work: (client: Client) => Promise<Result>): Promise<Result> {
  const client = new Client({ ...owner, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((error: unknown) => {
    throw new SetupError(`Cannot open the database: ${String(error)}. Check DATABASE_URL, and that PostgreSQL runs.`);
  });
  return work(client).finally(() => client.end());
}

/** The server's major version, and whether anything has been put in the database. */
export function inspect(endpoint: Endpoint): Promise<{ major: number; empty: boolean }> {
  return asOwner(endpoint, async (client) => {
    const { rows } = await client.query<{ major: number; tables: number }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
         (SELECT count(*)::int FROM pg_tables WHERE schemaname = 'public') AS tables`,
    );
    return { major: rows[0]?.major ?? 0, empty: rows[0]?.tables === 0 };
  });
}

/** Runs one of PostgreSQL's own programs, of the server's version. The password stays off its command line. */
async function run(endpoint: Endpoint, program: string, ...args: string[]): Promise<void> {
  const { connectionString, host = '', user, database = '' } = endpoint.owner;
  const { path, env } = provide(postgresProgram((await inspect(endpoint)).major));
  const url = URL.parse(connectionString ?? '');
  const access = url
    ? { ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) }
    : { PGHOST: host.replace('/self/', `/${process.pid}/`), PGPORT: '5432', PGUSER: user };
  if (url) url.password = '';
  await promisify(execFile)(
    join(dirname(path), program),
    [`--dbname=${url?.href ?? connectionString ?? database}`, ...args],
    {
      env: { ...process.env, ...env, ...access },
    },
  ).catch((error: unknown) => {
    throw new SetupError(
      `${program} failed: ${error instanceof Error && 'stderr' in error ? String(error.stderr) : String(error)}`,
    );
  });
}

/** The whole database as of one moment. The queue is rebuilt from the rest, and a restore starts its own copy in S3. */
export function dump(endpoint: Endpoint, file: string): Promise<void> {
  return run(
    endpoint,
    'pg_dump',
    '--format=custom',
    '--enable-row-security',
    '--exclude-schema=bullmq',
    '--exclude-table-data=app_storage',
    `--file=${file}`,
  );
}

/** Loads a dump, whole or not at all. */
export async function load(endpoint: Endpoint, file: string): Promise<void> {
  await asOwner(endpoint, (client) => client.query(CREATE_APP_ROLE + MARK_DECIMALS_LEAKPROOF));
  await run(endpoint, 'pg_restore', '--single-transaction', '--no-owner', file);
}

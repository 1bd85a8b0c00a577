import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cluster, SUPERUSER } from '@remit/database';
import { Pool, type QueryResultRow } from 'pg';
import { eventually } from './eventually.js';

/** A PostgreSQL that no Remit process looks after, for `DATABASE_URL`. */
export class TestPostgres {
  readonly url: string;
  readonly pool: Pool;
  private readonly folder = mkdtempSync(join(tmpdir(), 'remit-test-'));
  private readonly cluster = new Cluster(this.folder);

  private constructor() {
    this.url = `postgres://${SUPERUSER}@/postgres?host=${this.cluster.folder}`;
    this.pool = new Pool({ connectionString: this.url, options: '-c jit=off' }).on('error', () => undefined);
  }

  static async start(): Promise<TestPostgres> {
    const postgres = new TestPostgres();
    await postgres.boot();
    return postgres;
  }

  /** It does not start until the last of a killed server's processes has gone. */
  async boot(): Promise<void> {
    await eventually(() => this.cluster.start().then(() => true), 60_000);
  }

  /** SIGKILL for the server and for each process of its own, as when their machine stops. */
  async kill(): Promise<void> {
    const { pid } = this.cluster;
    if (pid === undefined) throw new Error('PostgreSQL is not running.');
    // Stopped, it neither starts nor reaps a child, so each id in the list stays that child's.
    process.kill(pid, 'SIGSTOP');
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    for (const each of [...children, pid]) process.kill(Number(each), 'SIGKILL');
    await eventually(() => this.cluster.pid === undefined);
  }

  async sql<Row extends QueryResultRow>(text: string, values: unknown[] = []): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }

  async stop(): Promise<void> {
    await this.pool.end();
    await this.cluster.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, type TestPerson } from '@remit/testing';
import type { QueryResultRow } from 'pg';
import type { Deployment } from './deployment.js';
import type { Entry, Journal } from './journal.js';
import { APP, OBJECT } from './load.js';

export interface StoredEntry extends Entry {
  readonly archived: boolean;
}

/** What is stored once the run is over, read past the API wherever that is possible. */
export class Aftermath {
  private constructor(
    readonly deployment: Deployment,
    readonly journal: Journal,
    readonly owner: TestPerson,
    readonly workspaceId: string,
    /** The table of the records. `d1` is their mark, and `d2` their note. */
    readonly table: string,
  ) {}

  static async of(deployment: Deployment, journal: Journal, owner: TestPerson): Promise<Aftermath> {
    const [object] = await deployment.postgres.sql<{ id: string; workspace_id: string }>(
      'SELECT id, workspace_id FROM object WHERE name = $1',
      [OBJECT],
    );
    if (!object) throw new Error(`The object ${OBJECT} is gone.`);
    return new Aftermath(deployment, journal, owner, object.workspace_id, `records.o_${object.id.replaceAll('-', '')}`);
  }

  sql<Row extends QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.deployment.postgres.sql<Row>(text, values);
  }

  /** Runs a query whose rows are faults, each worded in its one column. */
  async faults(text: string, values?: unknown[]): Promise<string[]> {
    return (await this.sql(text, values)).map((row) => String(Object.values(row)[0]));
  }

  entries(): Promise<StoredEntry[]> {
    return this.sql(`SELECT id, version, archived, d1 AS mark, d2 AS note FROM ${this.table}`);
  }

  /** The one column of a query on the app's own database. */
  async inApp(select: string): Promise<string[]> {
    const sql = `SELECT json_group_array(value) AS list FROM (${select})`;
    const { rows } = await this.owner.console.ok<{ rows: [{ list: string }] }>('app_sql_run', { app: APP, sql });
    return JSON.parse(rows[0].list) as string[];
  }

  async mainInGit(): Promise<string> {
    const [app] = await this.sql<{ id: string }>('SELECT id FROM app WHERE name = $1', [APP]);
    const ref = join(this.deployment.runner.dataDir, 'apps', app?.id ?? '', 'git/refs/heads/main');
    return (await readFile(ref, 'utf8')).trim();
  }

  /** Waits for every transaction that is open now, since no seal reaches past one. */
  async transactionsEnded(): Promise<void> {
    const [now] = await this.sql<{ next: string }>('SELECT pg_snapshot_xmax(pg_current_snapshot()) AS next');
    const ended = 'SELECT WHERE pg_snapshot_xmin(pg_current_snapshot()) >= $1::xid8';
    await eventually(async () => (await this.sql(ended, [now?.next])).length);
  }

  /** Changes the database as no server could: past its triggers and foreign keys. */
  async tamper(statement: string): Promise<void> {
    await this.sql(`BEGIN; SET LOCAL session_replication_role = replica; ${statement}; COMMIT`);
  }
}

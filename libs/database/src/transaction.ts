import type { QueryResult, QueryResultRow } from 'pg';
import type { DataSource } from 'typeorm';
import type { Connection, Statement } from './connections.js';
import { CommitInDoubt, refusalIn } from './errors.js';
import { Ledger } from './ledger.js';
import { Session } from './session.js';

/** A session whose writes apply together or not at all. */
export class Transaction extends Session {
  /** What the version store has seen so far. */
  written = new Ledger();
  private readonly followUps: (() => void)[] = [];
  private failure: Error | undefined;

  constructor(
    workspace: string,
    entities: DataSource,
    private readonly connection: Connection,
  ) {
    super(workspace, entities);
    this.send('BEGIN');
  }

  async query<Row extends QueryResultRow>(statement: Statement): Promise<QueryResult<Row>> {
    try {
      return await this.connection.query<Row>(statement);
    } catch (error) {
      // After one statement fails so do all that follow, and the first has the cause.
      this.failure ??= error instanceof Error ? error : new Error(String(error));
      throw this.failure;
    }
  }

  /** Sends a statement without waiting for it. If it fails, so does the next one that is awaited, or the commit. */
  send(text: string, values?: readonly unknown[]): void {
    this.query({ text, values }).catch(() => undefined);
  }

  /** Makes the statements that follow wait for any other transaction that locked this name in this workspace. */
  lock(name: string): void {
    this.send('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`${this.workspace} ${name}`]);
  }

  /** Does part of the transaction in another workspace, such as one that it is creating. */
  async within<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    const home = this.workspace;
    this.moveTo(workspace);
    const result = await work();
    this.moveTo(home);
    return result;
  }

  private moveTo(workspace: string): void {
    this.workspace = workspace;
    this.send(`SELECT set_config('remit.workspace', $1, true)`, [workspace]);
  }

  get revisionCount(): number {
    return this.written.count;
  }

  afterCommit(followUp: () => void): void {
    this.followUps.push(followUp);
  }

  /** Does the work and takes it all back. */
  async rehearse(work: () => Promise<unknown>): Promise<void> {
    const { written, followUps } = this;
    const followUpsBefore = followUps.length;
    this.written = new Ledger(written);
    this.send('SAVEPOINT rehearsal');
    await work();
    await this.query({ text: 'ROLLBACK TO SAVEPOINT rehearsal; RELEASE SAVEPOINT rehearsal' });
    this.throwFailure();
    followUps.length = followUpsBefore;
    this.written = written;
  }

  async commit(): Promise<void> {
    this.throwFailure();
    try {
      await this.connection.query({ text: 'COMMIT' });
    } catch (error) {
      if (refusalIn(error)?.code !== 'unavailable') throw error;
      throw new CommitInDoubt();
    }
    // PostgreSQL answers the COMMIT of a failed transaction with a rollback, not with an error.
    this.throwFailure();
    for (const followUp of this.followUps) followUp();
  }

  async rollBack(): Promise<void> {
    await this.connection.query({ text: 'ROLLBACK' }).catch(() => undefined);
  }

  private throwFailure(): void {
    if (this.failure) throw this.failure;
  }
}

import { Injectable } from '@nestjs/common';
import { Database, keywordSql, pageFrom, Params, type Session, type Transaction } from '@remit/database';
import { clip, Refusal, type Page, type Search } from '@remit/kernel';
import { refusalFor } from '@remit/pipeline';
import { AppRequests } from '../gateway/app-requests.js';
import type { RunDetails, RunOutcome, RunSummary } from './schedule.shapes.js';

const KEPT_DAYS = 30;
const LOG_LINES = 200;
const SUMMARY = 'id, name, branch, commit, due_at, started_at, ended_at, outcome, error';

export interface NewRun {
  readonly id: string;
  readonly appId: string;
  /** Of the host that it runs at. */
  readonly label: string;
  readonly name: string;
  readonly branch: string | null;
  readonly commit: string;
  readonly dueAt: Date | null;
}

export interface RunFilter extends Search {
  readonly name?: string;
  readonly outcome?: RunOutcome;
}

/** Runs apps' schedules, and keeps the record of it. */
@Injectable()
export class ScheduleRuns {
  private readonly underWay = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly requests: AppRequests,
  ) {}

  search(db: Session, appId: string, search: RunFilter): Promise<Page<RunSummary>> {
    const params = new Params();
    const equal = Object.entries({
      workspace_id: db.workspace,
      app_id: appId,
      name: search.name,
      outcome: search.outcome,
    });
    const where = [
      ...equal.flatMap(([column, value]) => (value === undefined ? [] : `${column} = ${params.add(value)}`)),
      ...keywordSql(search.keyword, ['name', 'outcome', 'error'], params),
    ];
    return pageFrom(
      db,
      { select: SUMMARY, from: 'app_schedule_run', where, orderBy: 'started_at DESC, id', params },
      search,
    );
  }

  find(db: Session, appId: string, id: string): Promise<RunDetails | undefined> {
    return db.first(
      `SELECT ${SUMMARY}, log FROM app_schedule_run WHERE workspace_id = $1 AND app_id = $2 AND id = $3`,
      [db.workspace, appId, id],
    );
  }

  /** The row comes first, so a crash leaves a failed run and never a second one. */
  begin(tx: Transaction, { id, appId, name, branch, commit, dueAt }: NewRun): void {
    tx.send(`INSERT INTO app_schedule_run VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NULL, 'running')`, [
      ...[tx.workspace, id, appId, name, branch, commit, dueAt],
      new Date(),
    ]);
    tx.send(
      'DELETE FROM app_schedule_run WHERE workspace_id = $1 AND app_id = $2 AND started_at < now() - make_interval(days => $3)',
      [tx.workspace, appId, KEPT_DAYS],
    );
  }

  /** Does a run that has begun, and records how it went. */
  async perform(workspaceId: string, run: NewRun): Promise<RunDetails> {
    const log: string[] = [];
    const { outcome, error } = await this.outcomeOf(run, log);
    return this.database.transaction(workspaceId, (tx) =>
      tx.one<RunDetails>(
        `UPDATE app_schedule_run SET ended_at = $3, outcome = $4, error = $5, log = $6
         WHERE workspace_id = $1 AND id = $2 RETURNING ${SUMMARY}, log`,
        [workspaceId, run.id, new Date(), outcome, error, log],
      ),
    );
  }

  private async outcomeOf(
    { id, label, name, dueAt }: NewRun,
    log: string[],
  ): Promise<Pick<RunSummary, 'outcome' | 'error'>> {
    const key = `${label} ${name}`;
    if (this.underWay.has(key)) return { outcome: 'skipped', error: 'The run before it had not ended.' };
    this.underWay.add(key);
    let lastError: string | undefined;
    try {
      const site = await this.requests.siteAt(label);
      const untap = site.log.tap((kind, message) => {
        const line = clip(message, 2000).replaceAll('\0', '');
        if (kind === 'error') lastError = line;
        if (kind !== 'request' && log.push(line) > LOG_LINES) log.shift();
      });
      const ran = await site.use((worker) => worker.scheduled(name, dueAt ?? new Date())).finally(untap);
      if (!ran) throw new Refusal('unavailable', lastError ?? 'The handler failed, or the app exports no scheduled().');
      return { outcome: 'succeeded', error: null };
    } catch (error) {
      return { outcome: 'failed', error: refusalFor(error, id).message };
    } finally {
      this.underWay.delete(key);
    }
  }
}

import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { didYouMean, newId, quote, Refusal } from '@remit/kernel';
import { AppHooks } from '../app/app-hooks.js';
import type { App } from '../app/app.entity.js';
import type { DeclaredSchedule } from '../manifest/manifest.js';
import { nextTimes } from './cron.js';
import type { LiveSchedule } from './schedule.shapes.js';

/** One due time of one schedule. */
export interface Due {
  readonly workspaceId: string;
  readonly id: string;
  readonly dueMs: number;
}

const nextOf = ({ cron, time_zone }: DeclaredSchedule, from?: Date): Date | undefined =>
  nextTimes(cron, time_zone, 1, from)[0];

export function scheduleIn<Schedule extends { name: string }>(
  all: readonly Schedule[],
  name: string,
  place: string,
): Schedule {
  const schedule = all.find((each) => each.name === name);
  if (schedule) return schedule;
  const hint = didYouMean(
    name,
    all.map((each) => each.name),
  );
  throw new Refusal('not_found', `There is no schedule ${quote(name)} in ${place}.${hint}`);
}

/** Production's schedules, each with its next time. These rows decide what runs; the queue only keeps time. */
@Injectable()
export class Schedules {
  /** Called when a next time has changed here, so that one that is moments away is not found late. */
  onChange = (): void => undefined;

  constructor(
    hooks: AppHooks,
    private readonly versions: VersionStore,
  ) {
    hooks.onArchived(({ tx }, { id }) => Promise.resolve(this.follow(tx, id, [])));
  }

  of(db: Session, appId: string): Promise<LiveSchedule[]> {
    return db.rows(
      `SELECT name, cron, time_zone, paused, CASE WHEN NOT paused THEN next_at END AS next_at FROM app_schedule
       WHERE workspace_id = $1 AND app_id = $2 AND next_at IS NOT NULL ORDER BY name`,
      [db.workspace, appId],
    );
  }

  /** Makes them those of a new deployment. One that has not changed keeps its next time, and a pause outlasts all. */
  follow(tx: Transaction, appId: string, declared: readonly DeclaredSchedule[]): void {
    tx.send('UPDATE app_schedule SET next_at = NULL WHERE workspace_id = $1 AND app_id = $2 AND name <> ALL ($3)', [
      tx.workspace,
      appId,
      declared.map(({ name }) => name),
    ]);
    for (const schedule of declared) {
      tx.send(
        `INSERT INTO app_schedule AS old VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (workspace_id, app_id, name) DO UPDATE SET cron = $5, time_zone = $6, next_at = $7
         WHERE old.next_at IS NULL OR (old.cron, old.time_zone) <> ($5, $6)`,
        [tx.workspace, newId(), appId, schedule.name, schedule.cron, schedule.time_zone, nextOf(schedule)],
      );
    }
    if (declared.length > 0) tx.afterCommit(() => this.onChange());
  }

  /** The times that pass during a pause are not made up for. */
  async setPaused(writer: Writer, app: App, name: string, paused: boolean): Promise<LiveSchedule> {
    const { tx } = writer;
    const schedule = scheduleIn(await this.of(tx, app.id), name, `the production of ${app.name}`);
    const changed = await tx.first<{ id: string; version: number }>(
      `UPDATE app_schedule SET paused = $4, next_at = $5, version = version + 1
       WHERE workspace_id = $1 AND app_id = $2 AND name = $3 AND paused <> $4 AND next_at IS NOT NULL
       RETURNING id, version`,
      [tx.workspace, app.id, name, paused, nextOf(schedule)],
    );
    if (!changed) return schedule;
    const [label, before, after] = [`${name} of ${app.name}`, { paused: !paused }, { paused }];
    this.versions.append(writer, { kind: 'schedule' }, [{ action: 'update', ...changed, label, before, after }]);
    tx.afterCommit(() => this.onChange());
    return scheduleIn(await this.of(tx, app.id), name, app.name);
  }

  /**
   * Moves a schedule past a due time, which only one transaction can. All the times that passed while the server was
   * away count as this one.
   */
  async claim(tx: Transaction, { id, dueMs }: Due): Promise<{ appId: string; name: string } | undefined> {
    const schedule = await tx.first<DeclaredSchedule & { appId: string }>(
      `SELECT app_id AS "appId", name, cron, time_zone FROM app_schedule
       WHERE workspace_id = $1 AND id = $2 AND NOT paused AND date_trunc('second', next_at) = $3 FOR UPDATE`,
      [tx.workspace, id, new Date(dueMs - (dueMs % 1000))],
    );
    if (!schedule) return undefined;
    const next = nextOf(schedule, new Date(Math.max(dueMs, Date.now())));
    tx.send('UPDATE app_schedule SET next_at = $3 WHERE workspace_id = $1 AND id = $2', [tx.workspace, id, next]);
    return schedule;
  }
}

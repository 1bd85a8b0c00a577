import { Injectable } from '@nestjs/common';
import { keywordSql, pageFrom, Params, VersionStore } from '@remit/database';
import { atLeast, clip, Refusal, type Search } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Feedback, FeedbackPage, FeedbackWithCalls, Kind, Verdict } from './feedback.shapes.js';

const SUBJECT = { kind: 'feedback' };
const ATTACHED_CALLS = 20;
const WAITING_PER_PERSON = 200;

const COLUMNS = `id, kind, text, (SELECT email FROM person WHERE id = person_id) AS person,
  (SELECT name FROM access_grant WHERE id = grant_id) AS client, at, verdict, note,
  (SELECT email FROM person WHERE id = reviewer_id) AS reviewer`;

/** Admins see everyone's, since they may read everyone's audit rows anyway. */
function seenBy({ db, caller, seat }: Call, params: Params): string[] {
  const own = atLeast(seat.role, 'admin') ? [] : [`person_id = ${params.add(caller.person.id)}`];
  return [`workspace_id = ${params.add(db.workspace)}`, ...own];
}

/** What agents and people say about their work here, and what admins make of it. */
@Injectable()
export class FeedbackBox {
  constructor(private readonly versions: VersionStore) {}

  /** @param waiting Only what has no verdict, oldest first. */
  search(call: Call, search: Search, waiting: boolean): Promise<FeedbackPage> {
    const params = new Params();
    const where = [...seenBy(call, params), ...keywordSql(search.keyword, ['text', 'kind', 'verdict'], params)];
    const query = waiting ? { where: [...where, 'verdict IS NULL'], orderBy: 'at' } : { where, orderBy: 'at DESC' };
    return pageFrom<Feedback>(call.db, { select: COLUMNS, from: 'feedback', params, ...query }, search);
  }

  async find(call: Call, id: string): Promise<FeedbackWithCalls> {
    const params = new Params();
    const where = [...seenBy(call, params), `id = ${params.add(id)}`].join(' AND ');
    const found = await call.db.first<FeedbackWithCalls>(
      `SELECT ${COLUMNS}, calls FROM feedback WHERE ${where}`,
      params.values,
    );
    if (!found) throw new Refusal('not_found', 'There is no such feedback. See feedback_search.');
    return found;
  }

  async add(call: Call, kind: Kind, text: string): Promise<FeedbackWithCalls> {
    const { tx, caller } = call;
    const filer = [tx.workspace, caller.person.id];
    const { waiting } = await tx.one<{ waiting: number }>(
      'SELECT count(*) AS waiting FROM feedback WHERE workspace_id = $1 AND person_id = $2 AND verdict IS NULL',
      filer,
    );
    if (waiting >= WAITING_PER_PERSON) {
      throw new Refusal('rate_limited', `${waiting} of your items wait for review. File more once they have had it.`);
    }
    const by = caller.grant ? 'grant_id = $3' : `grant_id IS NOT DISTINCT FROM $3 AND at > now() - interval '1 hour'`;
    const calls = await tx.rows(
      `SELECT correlation_id, at, tool, outcome, refusal FROM event
       WHERE workspace_id = $1 AND person_id = $2 AND ${by} ORDER BY at DESC LIMIT ${ATTACHED_CALLS}`,
      [...filer, caller.grant?.id],
    );
    const id = call.newId();
    tx.send(
      `INSERT INTO feedback (workspace_id, person_id, grant_id, id, kind, text, calls, version)
       VALUES ($1, $2, $3, $4, $5, $6, $7, 1)`,
      [...filer, caller.grant?.id, id, kind, text, JSON.stringify(calls)],
    );
    this.versions.append(call, SUBJECT, [
      { action: 'create', id, label: clip(text, 60), version: 1, after: { kind, text } },
    ]);
    return this.find(call, id);
  }

  async review(call: Call, id: string, review: { verdict: Verdict; note: string | null }): Promise<FeedbackWithCalls> {
    const { tx, caller } = call;
    tx.lock(`feedback ${id}`);
    const { kind, text, verdict, note } = await this.find(call, id);
    const { version } = await tx.one<{ version: number }>(
      `UPDATE feedback SET verdict = $3, note = $4, reviewer_id = $5, version = version + 1
       WHERE workspace_id = $1 AND id = $2 RETURNING version`,
      [tx.workspace, id, review.verdict, review.note, caller.person.id],
    );
    const states = { before: { kind, text, verdict, note }, after: { kind, text, ...review } };
    this.versions.append(call, SUBJECT, [{ action: 'update', id, label: clip(text, 60), version, ...states }]);
    return this.find(call, id);
  }
}

import { Injectable } from '@nestjs/common';
import { Database, type Session } from '@remit/database';
import { inPerson } from '@remit/identity';
import { newId, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Solution } from '../solution/solution.shapes.js';
import { Solutions } from '../solution/solutions.js';

export const IDLE_SECONDS = 60;

type Status = 'open' | 'committed' | 'rolled_back' | 'closed' | 'expired';

export interface Edit {
  readonly id: string;
  readonly solution_id: string;
  readonly status: Status;
  readonly person_id: string;
  readonly grant_id: string | null;
  readonly person: string;
  readonly client: string | null;
  readonly by_agent: boolean;
  /** Those of the solution when the edit began. */
  readonly version: number;
  readonly digest: string;
  /** New with each change to the working copy. */
  readonly stamp: string;
  readonly tools: readonly string[];
  /** Whether one of its calls was at ask when it was staged. */
  readonly asks: boolean;
  readonly began_at: string;
  readonly idle_seconds: number;
}

export interface Taken {
  readonly edit: Edit;
  readonly solution: Solution;
}

/** The last moment at which a held call or a proposal that names the edit was waiting, or about to run. */
const LAST_WAITED = `(SELECT max(CASE WHEN a.status = 'waiting' THEN least(a.expires_at, now())
    WHEN x.id IS NOT NULL THEN coalesce(x.ended_at, now()) ELSE least(a.answered_at, a.expires_at) END)
  FROM approval a LEFT JOIN exec x USING (workspace_id, id)
  WHERE a.workspace_id = e.workspace_id AND a.id > e.id AND a.person_id = e.person_id
    AND a.grant_id IS NOT DISTINCT FROM e.grant_id AND strpos(a.calls::text, e.id::text) > 0)`;

const DEADLINE = `now() - interval '${IDLE_SECONDS} s'`;

/** An edit counts as expired from its deadline on, whether or not anyone has marked it. */
const EDITS = `SELECT e.id, e.solution_id, e.person_id, e.grant_id, e.by_agent, e.version, e.digest, e.stamp, e.tools,
    e.asks, e.began_at, extract(epoch FROM now() - called.at)::float8 AS idle_seconds,
    (SELECT email FROM person WHERE id = e.person_id) AS person,
    (SELECT name FROM access_grant WHERE id = e.grant_id) AS client,
    CASE WHEN e.status <> 'open' OR called.at > ${DEADLINE} THEN e.status
      WHEN ${LAST_WAITED} > ${DEADLINE} THEN 'open' ELSE 'expired' END AS status
  FROM solution_edit e LEFT JOIN solution_edit_clock c ON c.workspace = e.workspace_id AND c.edit_id = e.id,
    LATERAL (SELECT coalesce(c.called_at, e.began_at) AS at) called`;

const ENDINGS: Record<Exclude<Status, 'open'>, string> = {
  committed: 'was committed',
  rolled_back: 'was rolled back',
  closed: 'was closed by a person, and nothing of it was saved',
  expired: `had no call for ${IDLE_SECONDS} s and was rolled back`,
};

export const owns = ({ caller }: Call, edit: Edit): boolean =>
  edit.person_id === caller.person.id && edit.grant_id === (caller.grant?.id ?? null);

export function checkNotFrozen({ caller }: Call, { name, aspects }: Solution): void {
  if (!aspects.freeze?.frozen || inPerson(caller)) return;
  throw new Refusal(
    'frozen',
    `The solution ${quote(name)} is frozen against agents' writes. A person can lift that in the console.`,
  );
}

function blocked(call: Call, { edit, solution }: Taken): Refusal {
  const next = owns(call, edit)
    ? `It is your edit ${edit.id}: end it with solution_edit_commit or solution_edit_rollback.`
    : `It is that of ${edit.person}${edit.client === null ? '' : `, through ${quote(edit.client)}`}. Try again once it has ended.`;
  return new Refusal('concurrent_mutation_blocked', `The solution ${quote(solution.name)} has an open edit. ${next}`);
}

/** Who may write to a solution now. Every write locks the solution's row first, so they queue across replicas. */
@Injectable()
export class Edits {
  constructor(
    private readonly database: Database,
    private readonly solutions: Solutions,
  ) {}

  async openOn(db: Session, { id }: Solution): Promise<Edit | undefined> {
    const edit = await this.unended(db, id);
    return edit?.status === 'open' ? edit : undefined;
  }

  /** A solution for a write from outside any edit, which only a person may make while one is open. */
  async solution(call: Call, name: string): Promise<Solution> {
    call.tx.send('SELECT FROM solution WHERE lower(name) = lower($1) AND NOT archived FOR NO KEY UPDATE', [
      name.normalize(),
    ]);
    const solution = await this.solutions.named(call, name);
    checkNotFrozen(call, solution);
    const edit = await this.unended(call.db, solution.id);
    if (edit?.status === 'expired') this.end(call, edit, 'expired');
    else if (edit && !inPerson(call.caller)) throw blocked(call, { edit, solution });
    return solution;
  }

  async begin(call: Call, name: string): Promise<{ id: string; solution: Solution }> {
    const { tx, caller } = call;
    const solution = await this.solution(call, name);
    const edit = await this.openOn(tx, solution);
    if (edit) throw blocked(call, { edit, solution });
    const id = call.newId();
    tx.send(
      `INSERT INTO solution_edit (workspace_id, id, solution_id, status, person_id, grant_id, by_agent, version, digest, stamp)
       VALUES ($1, $2, $3, 'open', $4, $5, $6, $7, $8, $9)`,
      [
        tx.workspace,
        id,
        solution.id,
        caller.person.id,
        caller.grant?.id,
        !inPerson(caller),
        solution.version,
        solution.digest,
        newId(),
      ],
    );
    return { id, solution };
  }

  /** An open edit, for any builder to look at. */
  async toRead(call: Call, id: string): Promise<Taken> {
    return this.stillOpen(call, await this.find(call.db, id));
  }

  /** An open edit of the caller's own. With `anyones`, a person may have another's. */
  async toChange(call: Call, id: string, anyones = false): Promise<Taken> {
    call.tx.send(
      'SELECT FROM solution WHERE id = (SELECT solution_id FROM solution_edit WHERE id = $1) FOR NO KEY UPDATE',
      [id],
    );
    const taken = await this.find(call.db, id);
    checkNotFrozen(call, taken.solution);
    this.stillOpen(call, taken);
    if (owns(call, taken.edit) || (anyones && inPerson(call.caller))) return taken;
    throw blocked(call, taken);
  }

  end({ tx }: Call, { id }: Edit, status: keyof typeof ENDINGS): void {
    tx.send('UPDATE solution_edit SET status = $2 WHERE id = $1', [id, status]);
    tx.send('DELETE FROM solution_edit_part WHERE workspace_id = $1 AND edit_id = $2', [tx.workspace, id]);
    tx.send('DELETE FROM solution_edit_clock WHERE edit_id = $1', [id]);
  }

  private unended(db: Session, solutionId: string): Promise<Edit | undefined> {
    return db.first(`${EDITS} WHERE e.solution_id = $1 AND e.status = 'open'`, [solutionId]);
  }

  private async find(db: Session, id: string): Promise<Taken> {
    const edit = await db.first<Edit>(`${EDITS} WHERE e.id = $1`, [id]);
    if (!edit) throw new Refusal('not_found', `There is no edit ${id}. Open one with solution_edit_begin.`);
    return { edit, solution: await this.solutions.byId(db, edit.solution_id) };
  }

  private stillOpen(call: Call, taken: Taken): Taken {
    const { id, status, idle_seconds } = taken.edit;
    if (status !== 'open')
      throw new Refusal('expired', `The edit ${ENDINGS[status]}. Open another with solution_edit_begin.`);
    if (idle_seconds >= 1 && owns(call, taken.edit)) this.restartClock(call.db.workspace, id);
    return taken;
  }

  /** Nobody waits for it, since the call may hold the last free connection. Losing it only shortens the edit's time. */
  private restartClock(workspace: string, id: string): void {
    const sql = `INSERT INTO solution_edit_clock VALUES ($1, $2, now())
      ON CONFLICT (workspace, edit_id) DO UPDATE SET called_at = now()`;
    this.database.transaction(workspace, (tx) => tx.rows(sql, [workspace, id])).catch(() => undefined);
  }
}

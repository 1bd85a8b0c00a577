import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import { Catalogue, Execs, Trace } from '@remit/pipeline';
import { detailScreenOf } from '../screen/flow.js';
import type { Viewer } from '../runtime/viewer.js';
import { builds } from '../solution/solutions.js';
import { changed } from '../model/model.js';
import type { Run, RunSummary, StoredOutcome } from './run.shapes.js';

export const RUN_COLUMNS = 'r.*, (SELECT email FROM person WHERE id = r.person_id) AS person';

const DISPATCH = 'action_dispatch';

type RunChange = Partial<Pick<Run, 'status' | 'progress' | 'steps' | 'awaits' | 'approvers' | 'record_id'>>;

export const mayAnswer = ({ status, approvers, person_id }: Run, { caller, seat }: Viewer['call']): boolean =>
  status === 'waiting' && approvers !== null && seat.groups.includes(approvers) && person_id !== caller.person.id;

/** The steps with another outcome for the one that the run is at. */
export function endingStep({ steps }: Run, outcome: Partial<StoredOutcome>): StoredOutcome[] {
  return steps.map((step) => (step.outcome === 'waiting' ? { ...step, ...outcome } : step));
}

/** Its own person and builders see every step. Others see those that were addressed to them. */
export function summaryOf(run: Run, { call, model, reach }: Viewer): RunSummary {
  const { id, action, label, environment, status, person, started_at, correlation_id, record_id, progress } = run;
  const me = call.caller.person.id;
  const whole = run.person_id === me || builds(call.seat);
  const answers = mayAnswer(run, call);
  const steps = run.steps.filter(({ to, outcome }) => whole || to?.includes(me) || (answers && outcome === 'waiting'));
  const held = whole && status === 'waiting' && progress.pending?.status === 'held' ? progress.pending.held : undefined;
  const object = reach.target(run.object_id ?? undefined);
  return {
    ...{ id, action, label, environment, status, person, started_at, correlation_id, may_answer: answers },
    ...{ record: record_id ?? undefined, screen: object && record_id ? detailScreenOf(model, object.name) : undefined },
    steps: steps.map((step) => changed(step, { place: undefined, to: undefined })),
    awaits: held && { kind: held.url.includes('/proposals/') ? 'proposal' : 'held', ...held },
  };
}

/** The stored runs. */
@Injectable()
export class Runs {
  constructor(
    private readonly execs: Execs,
    private readonly catalogue: Catalogue,
  ) {}

  find(db: Session, id: string): Promise<Run | undefined> {
    return db.first(`SELECT ${RUN_COLUMNS} FROM workflow_run r WHERE r.id = $1`, [id]);
  }

  insert(tx: Transaction, run: Omit<Run, 'person' | 'started_at'>): void {
    tx.send('INSERT INTO workflow_run SELECT * FROM json_populate_record(NULL::workflow_run, $1)', [
      JSON.stringify({ ...run, audience: [], started_at: run.progress.now }),
    ]);
  }

  /** Returns the run as it then is, or nothing if someone else has changed it first. */
  async update(tx: Transaction, run: Run, change: RunChange): Promise<Run | undefined> {
    const next = { ...run, awaits: null, approvers: null, ...change, turn: run.turn + 1 };
    const { status, progress, steps, awaits, approvers, record_id } = next;
    const audience = [...new Set(steps.flatMap(({ to = [] }) => to))];
    const won = await tx.first(
      `UPDATE workflow_run SET (status, progress, steps, awaits, approvers, record_id, audience, turn) =
         ($3, $4, $5, $6, $7, $8, $9, turn + 1) WHERE id = $1 AND turn = $2 RETURNING 1`,
      [
        run.id,
        run.turn,
        status,
        JSON.stringify(progress),
        JSON.stringify(steps),
        awaits,
        approvers,
        record_id,
        audience,
      ],
    );
    return won && next;
  }

  /** Lets a waiting run go on, in a new exec of whoever triggered it. */
  async resume(tx: Transaction, run: Run, progress = run.progress): Promise<Run | undefined> {
    const next = await this.update(tx, run, { status: 'running', progress });
    if (!next) return undefined;
    const origin = {
      workspaceId: run.workspace_id,
      personId: run.person_id,
      grantId: run.grant_id,
      nested: run.nested,
    };
    const call = { ...origin, correlationId: run.correlation_id, tool: DISPATCH, concerns: {} };
    const meta = { tool: DISPATCH, version: 1, correlation_id: run.correlation_id, workspace: null };
    await this.execs.startWork(tx, 'outside', Trace.resuming(call, null, this.catalogue.find(DISPATCH)), meta, {
      run: run.id,
    });
    return next;
  }

  /** Withdraws the questions that earlier runs of the same workflows have asked about this run's record. */
  async supersede(tx: Transaction, { id, solution_id, record_id, workflows }: Run): Promise<void> {
    const earlier = await tx.rows<Run>(
      `SELECT ${RUN_COLUMNS} FROM workflow_run r WHERE solution_id = $1 AND record_id = $2 AND status = 'waiting'
         AND approvers IS NOT NULL AND workflows && $3 AND id <> $4`,
      [solution_id, record_id, workflows, id],
    );
    for (const run of earlier) await this.cancel(tx, run, 'A later run on the same record took its place.');
  }

  cancel(tx: Transaction, run: Run, note: string): Promise<Run | undefined> {
    return this.update(tx, run, { status: 'cancelled', steps: endingStep(run, { outcome: 'cancelled', note }) });
  }
}

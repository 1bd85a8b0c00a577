import { Injectable, Logger } from '@nestjs/common';
import { busy, Database, refusalIn } from '@remit/database';
import { GroupDirectory } from '@remit/identity';
import { clip, Refusal, type RefusalCode } from '@remit/kernel';
import { GivenUp, type Performance } from '@remit/pipeline';
import { Mailer } from '@remit/platform';
import { Visits, type Visit } from '../runtime/visit.js';
import { SolutionViews } from '../solution/solution-views.js';
import { Solutions } from '../solution/solutions.js';
import { planOf, type Planned } from '../workflow/plan.js';
import type { Run, RunSummary } from './run.shapes.js';
import { Runs, summaryOf } from './runs.js';
import { StepCalls } from './step-calls.js';
import { Turn, type Move } from './turn.js';

const PASSING: readonly RefusalCode[] = ['busy', 'unavailable', 'rate_limited', 'outcome_unknown'];

/** After a lock, an overload or an outage, a record's write has its exec tried again. Its key makes that safe. */
function failure(error: unknown, { step }: Planned): Move & { refusal: Refusal } {
  const refusal = refusalIn(error);
  if (!refusal) throw error;
  if (step.type !== 'operation' && PASSING.includes(refusal.code)) throw busy();
  return {
    refusal,
    outcome: { outcome: 'failed', error: refusal.code, note: refusal.message },
    halt: { status: 'failed' },
  };
}

/** Takes a run's steps until it ends or has to wait. Each step is stored before the next, so any worker can go on. */
@Injectable()
export class Runner {
  constructor(
    private readonly database: Database,
    private readonly solutions: Solutions,
    private readonly views: SolutionViews,
    private readonly visits: Visits,
    private readonly runs: Runs,
    private readonly calls: StepCalls,
    private readonly groups: GroupDirectory,
    private readonly mailer: Mailer,
  ) {}

  async advance(id: string, { caller, seat, signal }: Performance): Promise<RunSummary> {
    const db = this.database.reader(seat.workspace.id);
    const stored = async (): Promise<Run> =>
      (await this.runs.find(db, id)) ?? Promise.reject(new Error(`The run ${id} is gone.`));
    let run = await stored();
    const solution = await this.solutions.byId(db, run.solution_id);
    const visit = await this.visits.of({ db, caller, seat }, solution, run.environment, run.release);
    const action = visit.model.get('action', run.action);
    const plan = planOf(visit.model, action);

    for (let planned; run.status === 'running' && (planned = plan[run.progress.place]);) {
      signal.throwIfAborted();
      const turn = new Turn(visit, run, action, plan, planned, { calls: this.calls, groups: this.groups });
      let move: Move & { refusal?: Refusal };
      try {
        move = await turn.take();
      } catch (error) {
        move = failure(error, planned);
      }
      const moved = await this.store(run, planned, move, plan.length);
      if (moved) this.mail(visit, moved, move);
      // Nothing has happened yet, so the refusal is the action's own.
      if (move.refusal && run.turn === 0) throw new GivenUp(move.refusal.code, move.refusal.message);
      run = moved ?? (await stored());
    }
    return summaryOf(run, visit);
  }

  private store(
    run: Run,
    { step, next }: Planned,
    { outcome, halt, ...move }: Move,
    length: number,
  ): Promise<Run | undefined> {
    const { place } = run.progress;
    const rest = { ...run.progress, pending: undefined, answer: undefined };
    const progress = { ...rest, ...(!halt && { place: next, now: new Date().toISOString() }), ...move.progress };
    const ended = progress.place >= (progress.stop ?? length);
    const change = {
      ...(halt ?? { status: !ended ? 'running' : progress.stop === undefined ? 'done' : 'rejected' }),
      progress,
      steps: [
        ...run.steps.filter((earlier) => earlier.place !== place),
        { name: step.name, type: step.type, place, ...outcome },
      ],
      record_id: run.environment === 'production' ? (progress.record?.id ?? null) : run.record_id,
    } as const;
    return this.database.transaction(run.workspace_id, async (tx) => {
      const moved = await this.runs.update(tx, run, change);
      const begun = place === 0 && (!halt || halt.approvers) && run.environment === 'production';
      if (moved && begun && run.record_id !== null && run.workflows.length > 0) await this.runs.supersede(tx, run);
      return moved;
    });
  }

  /** After the step is stored, so that no mail goes twice. One that is lost is still in the solution's inbox. */
  private mail({ call, solution }: Visit, { label, person, status }: Run, { mail = [], outcome }: Move): void {
    const subject = clip(`${status === 'waiting' ? 'Approval needed' : 'Notice'}: ${label}`, 150);
    const text = `${outcome.message ?? ''}\n\nStarted by ${person}.\n${this.views.urlOf(call.seat, solution, 'production')}/inbox`;
    for (const to of mail) {
      this.mailer
        .send({ to, subject, text })
        .catch((error: unknown) => Logger.warn(`Mail was not sent: ${String(error)}`, 'Workflows'));
    }
  }
}

import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import { quote, Refusal, type Reply } from '@remit/kernel';
import { Approvals, held, NestedCalls, Outcomes, type StepResult, type ToolCall } from '@remit/pipeline';
import type { Run } from './run.shapes.js';

/** Makes the call of the step that a run is at: once, however often the step is tried. */
@Injectable()
export class StepCalls {
  constructor(
    private readonly nested: NestedCalls,
    private readonly outcomes: Outcomes,
    private readonly approvals: Approvals,
  ) {}

  /** Its result, or the handle of what it waits for. A refusal is thrown. */
  async make(db: Session, run: Run, step: string, call: ToolCall): Promise<Reply> {
    const { pending, place } = run.progress;
    let reply = pending ? await this.settled(db, pending) : await this.call(run, call, `run ${run.id} ${place}`);
    if (reply instanceof Refusal && reply.code === 'proposal_required' && !pending)
      reply = await this.propose(db, run, step, call);
    if (reply instanceof Refusal) throw reply;
    if (reply.status !== 'done' || reply.meta.tool !== 'proposal_create' || !('id' in reply.data)) return reply;
    return this.awaiting(run, String(reply.data.id));
  }

  async dryRun(run: Run, { tool, params }: ToolCall): Promise<Reply> {
    const reply = await this.call(run, { tool, params: { ...params, dry_run: true } });
    if (reply instanceof Refusal) throw reply;
    return reply;
  }

  private call(run: Run, call: ToolCall, idempotencyKey?: string): Promise<Reply | Refusal> {
    const origin = { workspaceId: run.workspace_id, personId: run.person_id, grantId: run.grant_id };
    return this.nested.call(origin, { ...call, idempotencyKey, correlationId: run.correlation_id });
  }

  /** A proposal takes no idempotency key, so a repeated step finds its first one by the reason. */
  private async propose(db: Session, run: Run, step: string, call: ToolCall): Promise<Reply | Refusal> {
    const reason = `The step ${quote(step)} of ${quote(run.label)} (run ${run.id}, place ${run.progress.place}).`;
    const filed = await db.first<{ id: string }>(
      `SELECT id FROM approval WHERE workspace_id = $1 AND id > $2 AND person_id = $3 AND kind = 'proposal' AND reason = $4`,
      [run.workspace_id, run.id, run.person_id, reason],
    );
    if (filed) return this.awaiting(run, filed.id);
    return this.call(run, { tool: 'proposal_create', params: { calls: [call], reason, apply_on_approval: true } });
  }

  private awaiting({ correlation_id }: Run, id: string): Reply {
    const meta = { tool: 'proposal_execute', version: 1, correlation_id, workspace: null };
    return held(meta, id, this.approvals.urlOf({ id, kind: 'proposal' }));
  }

  private async settled(db: Session, pending: Reply): Promise<Reply | Refusal> {
    const proposal =
      pending.status === 'held'
        ? await db.first<{ results: StepResult[] | null }>('SELECT results FROM proposal WHERE id = $1', [
            pending.held.id,
          ])
        : undefined;
    return this.outcomes.current(db, proposal?.results?.at(-1)?.reply ?? pending);
  }
}

import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Transaction } from '@remit/database';
import { inPerson } from '@remit/identity';
import { atLeast, type Change, type Reply } from '@remit/kernel';
import { Admission, type Admitted } from '../admission.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { unlessStale } from '../approvals/staleness.js';
import { Call } from '../call.js';
import { ReportedRefusal } from '../handler.js';
import type { ReportedDryRun } from '../catalogue/catalogued-tool.js';
import { ObjectPort } from '../object-port.js';
import { Proposals } from '../proposals/proposals.js';
import { proposalRequired } from '../rules/oversight.js';
import { Commits } from './commits.js';
import { Diff } from './diff.js';
import { ExecuteCall } from './messages.js';
import { done } from './replies.js';
import { Runs } from './runs.js';

/** Rolls back a call that turns out to need someone's word. Other calls then need no savepoint. */
class Diverted extends Error {
  constructor(readonly instead: (tx: Transaction) => Promise<Reply>) {
    super();
  }
}

/** As a read, but also replays a known key, requires confirmation, and commits change, versions, key and audit as one. */
@CommandHandler(ExecuteCall)
export class ExecuteHandler implements ICommandHandler<ExecuteCall> {
  constructor(
    private readonly admission: Admission,
    private readonly runs: Runs,
    private readonly holds: Holds,
    private readonly proposals: Proposals,
    private readonly commits: Commits,
    private readonly port: ObjectPort,
  ) {}

  async execute({ request, tool, trace }: ExecuteCall): Promise<Reply> {
    const admitted = await this.admission.admit(request, tool, trace);
    if (admitted.dryRun) return this.dryRun(admitted);
    try {
      return await this.commits.commit(admitted, async (tx) => {
        if (admitted.approval) return this.runAsAllowed(admitted, tx, admitted.approval);
        const waits = needsConfirmation(admitted) || (await this.widensUnanswered(admitted, tx));
        return waits ? this.holds.hold(admitted, tx) : this.run(admitted, tx);
      });
    } catch (error) {
      if (error instanceof Diverted) return this.commits.commit(admitted, error.instead);
      throw error;
    }
  }

  private async dryRun(admitted: Admitted): Promise<Reply> {
    const { workspaceId, trace } = admitted;
    const reply = ({ summary, count }: Diff, shown: Pick<ReportedDryRun, 'diff' | 'report' | 'refusal'>): Reply => {
      trace.workspaceId = workspaceId;
      return done(admitted, { dry_run: true, summary, change_count: count, ...shown });
    };
    try {
      return await this.commits.commit(admitted, async (tx) => {
        let shown: Pick<ReportedDryRun, 'diff' | 'report'> = { diff: [] };
        const { diff } = await this.runs.rehearse(admitted, tx, trace.correlationId, async (call, { changes }) => {
          shown = { diff: await this.redacted(call, changes), report: call.reported };
        });
        return reply(diff, shown);
      });
    } catch (error) {
      if (!(error instanceof ReportedRefusal)) throw error;
      const shown = { diff: [], report: error.report, refusal: { error: error.code, message: error.message } };
      return this.commits.commit(admitted, () => Promise.resolve(reply(new Diff(), shown)));
    }
  }

  private async redacted(call: Call, changes: Change[]): Promise<Change[]> {
    return changes.some(({ object }) => object !== undefined) ? this.port.objects.redact(call, changes) : changes;
  }

  /** Whatever the level, wider access takes the word of the role that the tool names. In the console that is a click. */
  private async widensUnanswered(admitted: Admitted, tx: Transaction): Promise<boolean> {
    const { tool, caller, seat, input } = admitted;
    const { answeredBy } = tool.spec;
    if (!answeredBy && !tool.handler.widens) return false;
    if (inPerson(caller) && seat && atLeast(seat.role, answeredBy ?? seat.role)) return false;
    return (await tool.handler.widens?.(input, new Call(admitted, tx))) ?? true;
  }

  private async run(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const { reply, demands } = await this.runs.run(admitted, new Call(admitted, tx));
    if (demands.stewards.length > 0) {
      if (!inPerson(admitted.caller) || admitted.approval) throw proposalRequired(admitted);
      throw new Diverted((next) => this.proposals.file(admitted, next));
    }
    if (demands.asks && !admitted.approval) throw new Diverted((next) => this.holds.hold(admitted, next));
    return reply;
  }

  private runAsAllowed(
    admitted: Admitted,
    tx: Transaction,
    { id, diffHash }: { id: string; diffHash: string },
  ): Promise<Reply> {
    return unlessStale(async () => {
      if (admitted.tool.handler.plan) {
        const { diff } = await this.runs.rehearse(admitted, tx, id);
        return diff.hash === diffHash ? this.run(admitted, tx) : undefined;
      }
      const diff = new Diff();
      const reply = await tx.written.during(diff.add, () => this.run(admitted, tx));
      return diff.hash === diffHash ? reply : undefined;
    }, 'Make the call again.');
  }
}

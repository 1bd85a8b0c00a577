import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database, type Transaction } from '@remit/database';
import { atLeast, type Change, type Reply } from '@remit/kernel';
import { Admission, type Admitted } from '../admission.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { unlessStale } from '../approvals/staleness.js';
import { Audit } from '../audit/audit.js';
import { Call } from '../call.js';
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
    private readonly database: Database,
    private readonly runs: Runs,
    private readonly holds: Holds,
    private readonly proposals: Proposals,
    private readonly commits: Commits,
    private readonly port: ObjectPort,
    private readonly audit: Audit,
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

  private dryRun(admitted: Admitted): Promise<Reply> {
    const { workspaceId, trace } = admitted;
    return this.database.transaction(workspaceId, async (tx) => {
      let shown: Pick<ReportedDryRun, 'diff' | 'report'> = { diff: [] };
      const { diff } = await this.runs.rehearse(admitted, tx, trace.correlationId, async (call, { changes }) => {
        shown = { diff: await this.redacted(call, changes), report: call.reported };
      });
      trace.workspaceId = workspaceId;
      this.audit.commitWith(tx, trace, 'dry_run');
      const result: ReportedDryRun = { dry_run: true, summary: diff.summary, change_count: diff.count, ...shown };
      return done(admitted, result);
    });
  }

  private async redacted(call: Call, changes: Change[]): Promise<Change[]> {
    return changes.some(({ object }) => object !== undefined) ? this.port.objects.redact(call, changes) : changes;
  }

  /** Whatever the level, wider access takes the word of the role that the tool names. In the console that is a click. */
  private async widensUnanswered(admitted: Admitted, tx: Transaction): Promise<boolean> {
    const { tool, caller, seat, input } = admitted;
    const { answeredBy } = tool.spec;
    if (!answeredBy || (!caller.grant && seat && atLeast(seat.role, answeredBy))) return false;
    return (await tool.handler.widens?.(input, new Call(admitted, tx))) ?? true;
  }

  private async run(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const { reply, demands } = await this.runs.run(admitted, new Call(admitted, tx));
    if (demands.stewards.length > 0) {
      if (admitted.caller.grant || admitted.approval) throw proposalRequired(admitted);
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

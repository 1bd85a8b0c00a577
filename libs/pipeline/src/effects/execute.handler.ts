import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database, refusalIn, type Transaction } from '@remit/database';
import { atLeast, Refusal, type RefusalCode, type Reply } from '@remit/kernel';
import { Admission, type Admitted } from '../admission.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { Audit } from '../audit/audit.js';
import { Call } from '../call.js';
import type { ReportedDryRun } from '../catalogue/catalogued-tool.js';
import { Execs } from '../execs/execs.js';
import { Awaiting, Outside } from '../handler.js';
import { Commits } from './commits.js';
import { Diff } from './diff.js';
import { ExecuteCall } from './messages.js';
import { rehearse } from './rehearsal.js';
import { done, metaOf } from './replies.js';

/** Refusals that, after a dry run without them, can only mean that the data has moved. */
const MOVED: readonly RefusalCode[] = ['not_found', 'taken', 'invalid'];

const stale = (cause = ''): Refusal =>
  new Refusal(
    'stale',
    `What the person allowed has since changed, so nothing was applied. ${cause}Make the call again.`,
  );

/** As a read, but also replays a known key, requires confirmation, and commits change, versions, key and audit as one. */
@CommandHandler(ExecuteCall)
export class ExecuteHandler implements ICommandHandler<ExecuteCall> {
  constructor(
    private readonly admission: Admission,
    private readonly database: Database,
    private readonly holds: Holds,
    private readonly execs: Execs,
    private readonly commits: Commits,
    private readonly audit: Audit,
  ) {}

  async execute({ request, tool, trace }: ExecuteCall): Promise<Reply> {
    const admitted = await this.admission.admit(request, tool, trace);
    if (admitted.dryRun) return this.dryRun(admitted);
    return this.commits.commit(admitted, async (tx) => {
      if (admitted.approval) return this.runAsApproved(admitted, tx, admitted.approval.diffHash);
      const waits = needsConfirmation(admitted) || (await this.widensUnanswered(admitted, tx));
      return waits ? this.holds.hold(admitted, tx) : this.run(admitted, tx);
    });
  }

  private async dryRun(admitted: Admitted): Promise<Reply> {
    const { workspaceId, trace } = admitted;
    let report: object | undefined;
    const diff = await this.database.transaction(workspaceId, async (tx) => {
      const seen = await rehearse([admitted], tx, trace.correlationId, (call) =>
        Promise.resolve(void (report = call.reported)),
      );
      trace.workspaceId = workspaceId;
      this.audit.commitWith(tx, trace, 'dry_run');
      return seen;
    });
    const result: ReportedDryRun = {
      dry_run: true,
      summary: diff.summary,
      change_count: diff.count,
      diff: diff.changes,
      report,
    };
    return done(admitted, result);
  }

  /** Whatever the level, wider access takes the word of the role that the tool names. In the console that is a click. */
  private async widensUnanswered(admitted: Admitted, tx: Transaction): Promise<boolean> {
    const { tool, caller, seat, input } = admitted;
    const { answeredBy } = tool.spec;
    if (!answeredBy || (!caller.grant && seat && atLeast(seat.role, answeredBy))) return false;
    return (await tool.handler.widens?.(input, new Call(admitted, tx))) ?? true;
  }

  private async run(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const result = await admitted.tool.handler.run(admitted.input, new Call(admitted, tx));
    admitted.trace.affected = tx.revisionCount;
    if (result instanceof Outside) return this.execs.startOutside(tx, admitted.trace, metaOf(admitted), result.payload);
    return result instanceof Awaiting ? result.reply : done(admitted, result);
  }

  /** The real run must do exactly what the person saw, to the same versions. */
  private async runAsApproved(admitted: Admitted, tx: Transaction, diffHash: string): Promise<Reply> {
    try {
      const planned = admitted.tool.handler.plan && (await rehearse([admitted], tx, admitted.approval?.id ?? ''));
      if (planned && planned.hash !== diffHash) throw stale();
      const diff = new Diff();
      const reply = await tx.written.during(diff.add, () => this.run(admitted, tx));
      if (!planned && diff.hash !== diffHash) throw stale();
      return reply;
    } catch (error) {
      const refusal = refusalIn(error);
      throw refusal && MOVED.includes(refusal.code) ? stale(`${refusal.message} `) : error;
    }
  }
}

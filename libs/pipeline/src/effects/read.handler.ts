import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Database } from '@remit/database';
import type { Reply } from '@remit/kernel';
import { Admission } from '../admission.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { Audit } from '../audit/audit.js';
import { Call } from '../call.js';
import { Awaiting } from '../handler.js';
import { Commits } from './commits.js';
import { ReadCall } from './messages.js';
import { done } from './replies.js';

/** Validates, authorizes, checks the level, runs read-only, audits. */
@QueryHandler(ReadCall)
export class ReadHandler implements IQueryHandler<ReadCall> {
  constructor(
    private readonly admission: Admission,
    private readonly database: Database,
    private readonly holds: Holds,
    private readonly commits: Commits,
    private readonly audit: Audit,
  ) {}

  async execute({ request, tool, trace }: ReadCall): Promise<Reply> {
    const admitted = await this.admission.admit(request, tool, trace);
    if (needsConfirmation(admitted)) return this.commits.commit(admitted, (tx) => this.holds.hold(admitted, tx));

    const call = new Call(admitted, this.database.reader(admitted.workspaceId));
    const result = await tool.handler.run(admitted.input, call);
    const reply = result instanceof Awaiting ? result.reply : done(admitted, result);
    // The result of a read that was held is stored, for the caller to collect.
    if (admitted.approval) return this.commits.commit(admitted, () => Promise.resolve(reply));
    await this.audit.record(trace, 'done');
    return reply;
  }
}

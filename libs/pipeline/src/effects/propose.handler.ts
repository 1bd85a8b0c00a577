import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Transaction } from '@remit/database';
import type { Reply } from '@remit/kernel';
import { Admission, type Admitted } from '../admission.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { Call } from '../call.js';
import { Proposed } from '../handler.js';
import { Proposals } from '../proposals/proposals.js';
import { Commits } from './commits.js';
import { ProposeCall } from './messages.js';
import { done } from './replies.js';

/** As a read, but dry-runs the proposed calls and stores them, with their diff, for a steward. */
@CommandHandler(ProposeCall)
export class ProposeHandler implements ICommandHandler<ProposeCall> {
  constructor(
    private readonly admission: Admission,
    private readonly proposals: Proposals,
    private readonly holds: Holds,
    private readonly commits: Commits,
  ) {}

  async execute({ request, tool, trace }: ProposeCall): Promise<Reply> {
    const admitted = await this.admission.admit(request, tool, trace);
    return this.commits.commit(admitted, (tx) =>
      needsConfirmation(admitted) ? this.holds.hold(admitted, tx) : this.propose(admitted, tx),
    );
  }

  private async propose(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const proposed = await admitted.tool.handler.run(admitted.input, new Call(admitted, tx));
    if (!(proposed instanceof Proposed)) throw new Error(`${admitted.tool.name} must return its calls as Proposed.`);
    const id = await this.proposals.open(admitted, tx, proposed.draft);
    return done(admitted, await proposed.describe(id));
  }
}

import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type Transaction } from '@remit/database';
import { newId, Refusal, type Reply } from '@remit/kernel';
import { unknownTool } from '../access.js';
import { Admission, type Admitted } from '../admission.js';
import { Approvals } from '../approvals/approvals.js';
import { Holds, needsConfirmation } from '../approvals/holds.js';
import { Trace } from '../audit/trace.js';
import { Call } from '../call.js';
import { Catalogue } from '../catalogue/catalogue.js';
import { Proposed, type ToolCall } from '../handler.js';
import { Commits } from './commits.js';
import { ProposeCall } from './messages.js';
import { rehearse } from './rehearsal.js';
import { done } from './replies.js';

/** As a read, but dry-runs the proposed calls and stores them, with their diff, for a steward. */
@CommandHandler(ProposeCall)
export class ProposeHandler implements ICommandHandler<ProposeCall> {
  constructor(
    private readonly admission: Admission,
    private readonly catalogue: Catalogue,
    private readonly approvals: Approvals,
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

    const id = newId();
    const steps: Admitted[] = [];
    for (const call of proposed.calls) steps.push(await this.admitNested(admitted, call));
    const diff = await rehearse(steps, tx, id);
    const { summary } = await this.approvals.open(tx, admitted, {
      ...{ id, kind: 'proposal', steps, diff },
      reason: proposed.reason,
    });
    return done(admitted, { id, url: this.approvals.urlOf({ id, kind: 'proposal' }), summary, diff: diff.changes });
  }

  /** A nested call obeys the levels and scopes of the grant that started it, and never reaches a tool for people. */
  private admitNested({ caller, seat, trace }: Admitted, { tool: name, params }: ToolCall): Promise<Admitted> {
    const tool = this.catalogue.find(name);
    if (!tool || tool.spec.level === 'none') throw unknownTool(name);
    if (tool.router || tool.spec.effect !== 'execute') {
      throw new Refusal('invalid', `${name} changes nothing by itself, so it cannot be proposed.`);
    }
    if (tool.spec.answeredBy) {
      throw new Refusal(
        'forbidden',
        `${name} is an ${tool.spec.answeredBy}'s to answer, not a steward's. Call it directly.`,
      );
    }
    // Proposing a change needs only the scope to propose.
    const proposer = { ...caller, grant: caller.grant && { ...caller.grant, effect: 'execute' as const } };
    const request = { caller: proposer, tool: name, params, workspace: seat?.workspace.slug };
    return this.admission.admit(request, tool, new Trace(trace.personId, trace.grantId));
  }
}

import { Doc, exampleId, IsOneOf, Tool } from '@remit/kernel';
import { Approvals, type Call, type Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { HeldCalls } from './held-calls.js';
import { HeldRef, HeldStatus } from './held.shapes.js';

class AnswerHeld extends HeldRef {
  @Doc('The answer.') @IsOneOf(['allow', 'deny']) readonly answer!: 'allow' | 'deny';

  @Doc('Why. The agent is told the reason for a denial.')
  @IsOptional()
  @IsString()
  @MaxLength(2000)
  readonly reason?: string;
}

@Tool({
  name: 'held_answer',
  summary: 'Allow or deny a held call. An allowed call runs once, as its requester.',
  effect: 'execute',
  level: 'none',
  permission: 'calls:follow',
  input: AnswerHeld,
  output: HeldStatus,
  refuses: ['not_found', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('held'), answer: 'deny', reason: 'These invoices are still open.' },
})
export class AnswerHeldTool implements Handler<AnswerHeld, HeldStatus> {
  constructor(
    private readonly heldCalls: HeldCalls,
    private readonly approvals: Approvals,
  ) {}

  async run({ id, answer, reason }: AnswerHeld, call: Call): Promise<HeldStatus> {
    const approval = await this.heldCalls.toAnswer(call, id);
    const given = { by: call.caller.person.id, reason };
    call.concernsApproval(id);
    if (answer === 'allow') await this.approvals.allow(call.tx, approval, given);
    else await this.approvals.refuse(call.tx, approval, 'denied', given);
    return { id, status: answer === 'allow' ? 'allowed' : 'denied' };
  }
}

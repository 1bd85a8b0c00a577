import { allowingHeld, Passkeys } from '@remit/identity';
import { Doc, exampleId, IsMap, IsOneOf, Refusal, Tool } from '@remit/kernel';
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

  @Doc("Your passkey's answer to passkey_challenge. If you have one, allowing a call that widens access takes it.")
  @IsOptional()
  @IsMap()
  readonly passkey?: object;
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
    private readonly passkeys: Passkeys,
  ) {}

  async run({ id, answer, reason, passkey }: AnswerHeld, call: Call): Promise<HeldStatus> {
    const approval = await this.heldCalls.toAnswer(call, id);
    const given = { by: call.caller.person.id, reason };
    call.concernsApproval(id);
    if (answer === 'allow' && approval.answererRole) await this.confirm(call, id, passkey);
    if (answer === 'allow') await this.approvals.allow(call.tx, approval, given);
    else await this.approvals.refuse(call.tx, approval, 'denied', given);
    return { id, status: answer === 'allow' ? 'allowed' : 'denied' };
  }

  /** Someone who has a passkey shows with it that they, and not only their browser, gave the answer. */
  private async confirm({ tx, caller: { person } }: Call, id: string, response: object | undefined): Promise<void> {
    if ((await this.passkeys.of(tx, person.id)).length === 0) return;
    if (response && (await this.passkeys.verify(tx, allowingHeld(id), response)) === person.id) return;
    throw new Refusal('forbidden', 'This call widens access. Allow it on its page, with your passkey.');
  }
}

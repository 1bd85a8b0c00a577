import { exampleId, Tool } from '@remit/kernel';
import { Approvals, type Call, type Handler } from '@remit/pipeline';
import { HeldCalls } from './held-calls.js';
import { HeldRef, HeldStatus } from './held.shapes.js';

@Tool({
  name: 'held_cancel',
  summary: 'Withdraw a call of yours that waits for a person.',
  effect: 'execute',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'calls:follow',
  input: HeldRef,
  output: HeldStatus,
  refuses: ['not_found', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('held') },
})
export class CancelHeldTool implements Handler<HeldRef, HeldStatus> {
  constructor(
    private readonly heldCalls: HeldCalls,
    private readonly approvals: Approvals,
  ) {}

  async run({ id }: HeldRef, call: Call): Promise<HeldStatus> {
    const approval = await this.heldCalls.toCancel(call, id);
    call.concernsApproval(id);
    await this.approvals.refuse(call.tx, approval, 'cancelled', { by: call.caller.person.id });
    return { id, status: 'cancelled' };
  }
}

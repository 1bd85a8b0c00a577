import { exampleId, Tool } from '@remit/kernel';
import { Approvals, Awaiting, held, Resources, type Call, type Handler } from '@remit/pipeline';
import { OtherResult } from '../tool/tool.shapes.js';
import { HeldCalls } from './held-calls.js';
import { HeldRef } from './held.shapes.js';

@Tool({
  name: 'held_wait',
  summary: "Wait up to 45 s for a held call's answer, and get that call's own result or refusal.",
  effect: 'read',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'calls:follow',
  input: HeldRef,
  output: OtherResult,
  refuses: ['not_found', 'denied', 'expired', 'cancelled', 'stale'],
  example: { id: exampleId('held') },
})
export class WaitHeldTool implements Handler<HeldRef, OtherResult> {
  constructor(
    private readonly heldCalls: HeldCalls,
    private readonly approvals: Approvals,
    private readonly resources: Resources,
  ) {}

  async run({ id }: HeldRef, call: Call): Promise<Awaiting> {
    const approval = await this.heldCalls.toAwait(call, id);
    call.concernsApproval(id);
    const meta = await this.resources.resume(approval, call);
    return new Awaiting(held(meta, id, this.approvals.urlOf(approval)));
  }
}

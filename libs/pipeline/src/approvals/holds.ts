import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { inPerson } from '@remit/identity';
import { LIMITS, newId, Refusal, type Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Diff } from '../effects/diff.js';
import { held, metaOf } from '../effects/replies.js';
import { Runs } from '../effects/runs.js';
import { proposalRequired } from '../rules/oversight.js';
import { Approvals } from './approvals.js';

/** Levels govern tokens and nested calls. In the console a person's click is the confirmation. */
export function needsConfirmation({ tool, level, caller, approval }: Admitted): boolean {
  return level === 'ask' && !inPerson(caller) && !approval && !tool.spec.staged;
}

@Injectable()
export class Holds {
  constructor(
    private readonly approvals: Approvals,
    private readonly runs: Runs,
  ) {}

  /** Stores the call for a person to answer, or joins it if it is waiting already. */
  async hold(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const { tool, input, caller, trace } = admitted;
    if (caller.grant?.waits === false) {
      throw new Refusal(
        'approval_required',
        `${tool.name} needs a person's answer, and this grant is set not to wait.`,
      );
    }
    const { count, twins } = await this.approvals.waiting(tx, admitted, 'held');

    // A twin whose diff no longer holds could only end as stale, so the repeat gets a held call of its own.
    for (const twin of twins) {
      if ((await this.diff(admitted, tx, twin.id)).hash !== twin.diffHash) continue;
      trace.correlationId = twin.correlationId;
      trace.approvalId = twin.id;
      return this.reply(admitted, twin.id);
    }
    if (count >= LIMITS.waitingCallsPerGrant) {
      throw new Refusal('rate_limited', `${count} of your calls wait already. Cancel some, or await answers.`);
    }

    const id = newId();
    const diff = await this.diff(admitted, tx, id);
    const calls = [{ tool: tool.name, version: tool.version, params: input }];
    await this.approvals.open(tx, admitted, { id, kind: 'held', calls, diff });
    return this.reply(admitted, id);
  }

  private async diff(admitted: Admitted, tx: Transaction, id: string): Promise<Diff> {
    if (admitted.tool.spec.effect !== 'execute' && !admitted.tool.handler.plan) return new Diff();
    const { diff, demands } = await this.runs.rehearse(admitted, tx, id);
    if (demands.stewards.length > 0) throw proposalRequired(admitted);
    return diff;
  }

  private reply(admitted: Admitted, id: string): Reply {
    admitted.trace.authorized = null;
    return held(metaOf(admitted), id, this.approvals.urlOf({ id, kind: 'held' }));
  }
}

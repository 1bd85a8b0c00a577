import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { IdSequence, type Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Call } from '../call.js';
import { Execs } from '../execs/execs.js';
import { Awaiting, Outside } from '../handler.js';
import { NO_DEMANDS, Oversight, type Demands } from '../rules/oversight.js';
import { Diff } from './diff.js';
import { done, metaOf } from './replies.js';

export interface Rehearsed {
  readonly diff: Diff;
  readonly demands: Demands;
}

/** The two ways to call an execute tool's handler: for real, and as a rehearsal. Both are overseen. */
@Injectable()
export class Runs {
  constructor(
    private readonly oversight: Oversight,
    private readonly execs: Execs,
  ) {}

  async run(admitted: Admitted, call: Call): Promise<{ reply: Reply; demands: Demands }> {
    const { tool, input, trace } = admitted;
    const { tx } = call;
    const before = tx.revisionCount;
    const { result, demands } = await this.oversight.over(admitted, call, () => tool.handler.run(input, call));
    // The calls of a proposal count their changes in their own rows.
    trace.affected = call.approved ? 0 : tx.revisionCount - before;
    if (result instanceof Outside) {
      const { sandboxed } = tool.handler;
      return {
        reply: await this.execs.startWork(tx, 'outside', trace, metaOf(admitted), result.payload, sandboxed),
        demands,
      };
    }
    return { reply: result instanceof Awaiting ? result.reply : done(admitted, result), demands };
  }

  /**
   * The same call, rolled back, and what the version store saw of it. It is the one mechanism behind `dry_run`, the
   * diff of a held call, and proposals.
   * @param inspect Sees the rehearsal while its changes still stand.
   */
  async rehearse(
    admitted: Admitted,
    tx: Transaction,
    seed: string,
    inspect?: (call: Call, diff: Diff) => Promise<void>,
  ): Promise<Rehearsed> {
    const { handler } = admitted.tool;
    const call = new Call(admitted, tx, new IdSequence(seed));
    const diff = new Diff();
    const act = async (): Promise<unknown> =>
      handler.plan ? tx.written.push(...(await handler.plan(admitted.input, call))) : handler.run(admitted.input, call);
    let demands = NO_DEMANDS;
    await tx.rehearse(async () => {
      ({ demands } = await this.oversight.over(admitted, call, () => tx.written.during(diff.add, act)));
      await inspect?.(call, diff);
    });
    return { diff, demands };
  }
}

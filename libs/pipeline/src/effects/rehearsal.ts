import type { Transaction } from '@remit/database';
import { IdSequence } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Call } from '../call.js';
import { Diff } from './diff.js';

export async function rehearse(
  steps: readonly Admitted[],
  tx: Transaction,
  seed: string,
  beforeRollBack?: (call: Call, diff: Diff) => Promise<void>,
): Promise<Diff> {
  const ids = new IdSequence(seed);
  const diff = new Diff();
  await tx.rehearse(() =>
    tx.written.during(diff.add, async () => {
      for (const step of steps) {
        const { handler } = step.tool;
        const call = new Call(step, tx, ids);
        if (handler.plan) tx.written.push(...(await handler.plan(step.input, call)));
        else await handler.run(step.input, call);
        await beforeRollBack?.(call, diff);
      }
    }),
  );
  return diff;
}

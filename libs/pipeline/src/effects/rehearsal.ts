import type { Transaction, Written } from '@remit/database';
import { IdSequence } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import { Call } from '../call.js';

/**
 * The dry run: the same calls, rolled back, and what the version store saw of them. It is the one mechanism behind
 * `dry_run`, the diff of a held call, and proposals.
 */
export function rehearse(steps: readonly Admitted[], tx: Transaction, seed: string): Promise<Written[]> {
  const ids = new IdSequence(seed);
  return tx.rehearse(async () => {
    for (const step of steps) {
      const { handler } = step.tool;
      const call = new Call(step, tx, ids);
      if (handler.plan) tx.written.push(...(await handler.plan(step.input, call)));
      else await handler.run(step.input, call);
    }
  });
}

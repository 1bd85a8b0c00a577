import { refusalIn } from '@remit/database';
import { Refusal, type RefusalCode } from '@remit/kernel';

/** Refusals that, after a dry run without them, can only mean that the data has moved. */
const MOVED: readonly RefusalCode[] = ['not_found', 'taken', 'invalid', 'in_use', 'stale'];

/**
 * Runs what a person approved, which must do exactly what they saw, to the same versions.
 * @param work Returns nothing if it did something else.
 * @param next The step to take if it is stale.
 */
export async function unlessStale<Result>(work: () => Promise<Result | undefined>, next: string): Promise<Result> {
  let cause = '';
  try {
    const result = await work();
    if (result !== undefined) return result;
  } catch (error) {
    const refusal = refusalIn(error);
    if (!refusal || !MOVED.includes(refusal.code)) throw error;
    cause = `${refusal.message} `;
  }
  throw new Refusal('stale', `What was approved has since changed, so nothing was applied. ${cause}${next}`);
}

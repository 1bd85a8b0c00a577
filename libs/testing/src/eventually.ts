import { setTimeout as sleep } from 'node:timers/promises';

/** Tries until the attempt returns something truthy without throwing, and returns that. */
export async function eventually<Result>(
  attempt: () => Result | Promise<Result>,
  withinMs = 20_000,
): Promise<NonNullable<Result>> {
  const deadline = Date.now() + withinMs;
  let cause: unknown;
  do {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(25);
  } while (Date.now() < deadline);
  throw new Error(`Still not so after ${withinMs} ms: ${attempt.toString()}`, { cause });
}

import { Refused } from '../errors';

const [MOST, WINDOW_MS] = [10, 15 * 60_000];

const attempts = new Map<string, { count: number; since: number }>();

/** Counts a try at one account's password. The returned function clears the count, for a try that was right. */
export function countAttempt(account: string): () => void {
  const now = Date.now();
  // Oldest first, as they were added.
  for (const [key, { since }] of attempts) {
    if (now - since < WINDOW_MS) break;
    attempts.delete(key);
  }
  const { count = 0, since = now } = attempts.get(account) ?? {};
  if (count >= MOST) throw new Refused(429, 'Too many wrong passwords. Try again in a quarter of an hour.');
  attempts.set(account, { count: count + 1, since });
  return () => attempts.delete(account);
}

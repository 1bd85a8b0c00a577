import type { Plan } from '../plan/plans.js';

export const STANDINGS = ['good', 'near_limit', 'low', 'overdue', 'unpaid', 'limit_reached'] as const;
export type Standing = (typeof STANDINGS)[number];

const NEAR = 0.8;

export const stops = (standing: Standing): boolean => standing === 'unpaid' || standing === 'limit_reached';

export interface Position {
  readonly plan: Plan;
  readonly balance: number;
  /** In this calendar month. */
  readonly spent: number;
  readonly limit: number;
  /** When the balance ran out, if that is known yet. */
  readonly overdueSince: string | null;
}

export function standingOf({ plan, balance, spent, limit, overdueSince }: Position, now: number): Standing {
  if (!plan.paid) return 'good';
  const overdueMs = overdueSince === null ? 0 : now - Date.parse(overdueSince);
  if (balance <= 0 && overdueMs >= plan.graceMs) return 'unpaid';
  if (spent >= limit) return 'limit_reached';
  if (balance <= 0) return 'overdue';
  if (balance < plan.warnBelow) return 'low';
  return spent >= NEAR * limit ? 'near_limit' : 'good';
}

/** When a workspace that has no balance is stopped. */
export const stopsAt = ({ plan, overdueSince }: Position): string | null =>
  overdueSince && new Date(Date.parse(overdueSince) + plan.graceMs).toISOString();

/** Storage is counted in megabytes for each day on which they were kept. */
export const METERS = ['tool_calls', 'sandbox_seconds', 'app_requests', 'storage', 'outbound_calls'] as const;
export type MeterName = (typeof METERS)[number];

/** What was used of one meter on one day, which is a day in UTC. */
export interface Use {
  readonly day: string;
  readonly meter: MeterName;
  readonly app: string | null;
  readonly branch: string | null;
  readonly quantity: number;
}

export const today = (): string => new Date().toISOString().slice(0, 10);

export const firstOfMonth = (): string => `${today().slice(0, 8)}01`;

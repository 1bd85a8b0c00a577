import type { Output } from '../api/client';

export type Meter = Output<'usage_search'>['items'][number]['meter'];

export const METERS: Record<Meter, { label: string; unit: string }> = {
  tool_calls: { label: 'Tool calls', unit: 'call' },
  sandbox_seconds: { label: 'Sandbox seconds', unit: 'second' },
  app_requests: { label: 'App requests', unit: 'request' },
  outbound_calls: { label: 'Outbound calls', unit: 'request' },
  storage: { label: 'Storage, MB-days', unit: 'MB and day' },
};

export const METER_NAMES = Object.keys(METERS) as Meter[];

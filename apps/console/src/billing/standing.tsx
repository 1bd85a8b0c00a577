import { Alert, Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { localTime } from '../parts/when';

export type Billing = Output<'billing_show'>;

const STANDINGS: Record<Billing['standing'], { label: string; color: string; advice?: string }> = {
  good: { label: 'Running', color: 'green' },
  near_limit: { label: 'Near its limit', color: 'yellow', advice: 'The workspace stops at its spending limit.' },
  low: { label: 'Low balance', color: 'yellow', advice: 'Top up before the balance runs out.' },
  overdue: { label: 'Out of balance', color: 'orange', advice: 'Without a top-up, the workspace stops on' },
  unpaid: { label: 'Stopped: unpaid', color: 'red', advice: 'Nothing is lost. A top-up resumes it at once.' },
  limit_reached: {
    label: 'Stopped: limit reached',
    color: 'red',
    advice: 'Nothing is lost. It resumes when the limit is raised or the month ends.',
  },
};

export function StandingBadge({ standing }: Pick<Billing, 'standing'>): ReactNode {
  return <Badge color={STANDINGS[standing].color}>{STANDINGS[standing].label}</Badge>;
}

export function StandingAlert({
  billing: { standing, stops_at },
  children,
}: {
  billing: Billing;
  children?: ReactNode;
}): ReactNode {
  const { label, color, advice } = STANDINGS[standing];
  if (advice === undefined) return null;
  return (
    <Alert color={color} title={label}>
      {advice} {standing === 'overdue' && stops_at && `${localTime(stops_at)}.`} {children}
    </Alert>
  );
}

import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { When } from '../parts/when';
import { useSession } from '../session/session';

export type HeldCall = Output<'held_search'>['items'][number];

/** Who wants to do what, as one sentence. */
export function Request({ call }: { call: HeldCall }): ReactNode {
  return (
    <>
      <Text span inherit fw={400}>
        <bdi>{call.client ?? call.person}</bdi> {call.status === 'waiting' ? 'wants' : 'asked'} to{' '}
      </Text>
      {call.summary}
    </>
  );
}

export function Origin({ call }: { call: HeldCall }): ReactNode {
  const { person, workspace } = useSession();
  return (
    <Text c="dimmed" size="sm">
      {call.client === null ? 'From the console' : `Acting for ${call.person === person.email ? 'you' : call.person}`}{' '}
      in {workspace.name} · <When time={call.created_at} />
    </Text>
  );
}

const STATUSES: Record<HeldCall['status'], { label: string; color: string }> = {
  waiting: { label: 'Waiting', color: 'orange' },
  allowed: { label: 'Allowed', color: 'teal' },
  denied: { label: 'Denied', color: 'red' },
  cancelled: { label: 'Withdrawn', color: 'gray' },
  expired: { label: 'Expired', color: 'gray' },
};

export function statusOf({ status, run_state }: HeldCall): { label: string; color: string } {
  return run_state === 'failed' ? { label: 'Allowed, but not applied', color: 'orange' } : STATUSES[status];
}

export function StatusBadge({ call }: { call: HeldCall }): ReactNode {
  const { label, color } = statusOf(call);
  return <Badge color={color}>{label}</Badge>;
}

import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { When } from '../parts/when';

export type Proposal = Output<'proposal_search'>['items'][number];
export type ProposalDetails = Output<'proposal_show'>;

const STATUSES: Record<Proposal['status'], { label: string; color: string }> = {
  waiting: { label: 'Waiting', color: 'orange' },
  approved: { label: 'Approved', color: 'blue' },
  applied: { label: 'Applied', color: 'teal' },
  rejected: { label: 'Rejected', color: 'red' },
  changes_requested: { label: 'Changes requested', color: 'grape' },
  withdrawn: { label: 'Withdrawn', color: 'gray' },
  expired: { label: 'Expired', color: 'gray' },
};

export const headline = ({ summary }: Proposal): string => summary.charAt(0).toUpperCase() + summary.slice(1);

export function Marks({ proposal: { status, stale, conflicts } }: { proposal: Proposal }): ReactNode {
  return (
    <Group gap={6}>
      <Badge color={STATUSES[status].color}>{STATUSES[status].label}</Badge>
      {stale && <Badge color="red">Stale</Badge>}
      {conflicts.length > 0 && <Badge color="yellow">Conflicts with {conflicts.length}</Badge>}
    </Group>
  );
}

export function Origin({ proposal }: { proposal: Proposal }): ReactNode {
  const { client, person, created_at, status, waiting_for } = proposal;
  return (
    <Text size="sm" c="dimmed">
      {client !== null && (
        <>
          <bdi>{client}</bdi> for{' '}
        </>
      )}
      {person}, <When time={created_at} />.
      {status === 'waiting' && ` Waits for ${waiting_for.join(' and ') || 'any steward'}.`}
    </Text>
  );
}

import { Anchor, Group, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import { useHasRole, useSession } from '../session/session';
import { describeScope } from './scope';

export type Grant = Output<'grant_search'>['items'][number];

interface GrantTableProps {
  readonly title: string;
  readonly kind: 'connected' | 'issued';
  readonly keyword?: string;
  readonly action?: (grant: Grant) => ReactNode;
}

const timeOr = (time: string | null): ReactNode => (time === null ? 'never' : <When time={time} />);

export function GrantTable({ title, kind, keyword, action }: GrantTableProps): ReactNode {
  const [page, setPage] = useState(1);
  const grants = useRead('grant_search', { kind, keyword, page });
  const revoke = useChange('grant_revoke');
  const admin = useHasRole('admin');
  const { email } = useSession().person;
  const issued = kind === 'issued';

  const linked = ({ id, name }: Grant): ReactNode => (
    <Anchor component={Link} to={`/clients/${id}`} inherit>
      {name}
    </Anchor>
  );
  const columns: Column<Grant>[] = [
    issued ? { head: 'Name', cell: ({ name }) => name } : { head: 'Client', cell: linked },
    {
      head: issued ? 'Issued to' : 'Acts for',
      cell: ({ person, group, service_account }) => service_account ?? person ?? `Group: ${group ?? ''}`,
    },
    {
      head: 'May',
      cell: (grant) =>
        describeScope(grant) +
        (grant.asks_in_client ? '; asks in its window' : '') +
        (grant.waits ? '' : '; does not wait'),
    },
    ...(issued ? [] : [{ head: 'Last used', cell: ({ last_used_at }: Grant) => timeOr(last_used_at) }]),
    { head: 'Expires', cell: ({ expires_at }) => timeOr(expires_at) },
    {
      head: '',
      align: 'right',
      cell: (grant) =>
        (admin || (!issued && grant.person === email)) && (
          <Group gap={4} justify="flex-end" wrap="nowrap">
            {action?.(grant)}
            <ConfirmButton
              label="Revoke"
              question={`${issued ? 'Every client that was connected through it' : grant.name} loses access from its next call on.`}
              onConfirm={() => revoke.mutate({ grant: grant.id })}
            />
          </Group>
        ),
    },
  ];

  return (
    <Loaded query={grants}>
      {(found) =>
        found.total_count > 0 && (
          <>
            <Title order={2} size="h4" mt="md">
              {title}
            </Title>
            <DataTable columns={columns} rows={found.items} keyOf={({ id }) => id} />
            <Pager of={found} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  );
}

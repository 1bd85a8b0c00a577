import { Alert, Anchor, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import { useHasRole } from '../session/session';
import { NewConnection } from './new-connection';

type Grant = Output<'grant_search'>['items'][number];

export function ConnectPage(): ReactNode {
  const [page, setPage] = useState(1);
  const grants = useRead('grant_search', { page });
  const revoke = useChange('grant_revoke');
  const admin = useHasRole('admin');

  const columns: Column<Grant>[] = [
    {
      head: 'Client',
      cell: ({ id, name }) => (
        <Anchor component={Link} to={`/audit?grant=${id}`} inherit>
          {name}
        </Anchor>
      ),
    },
    { head: 'Acts for', cell: ({ person }) => person },
    { head: 'Scope', cell: ({ effect, families }) => (families ? `${effect}: ${families.join(', ')}` : effect) },
    { head: 'Last used', cell: ({ last_used_at }) => (last_used_at === null ? 'never' : <When time={last_used_at} />) },
    { head: 'Expires', cell: ({ expires_at }) => (expires_at === null ? 'never' : <When time={expires_at} />) },
    {
      head: '',
      align: 'right',
      cell: ({ id, name }) => (
        <ConfirmButton
          label="Revoke"
          question={`${name} loses access from its next call on.`}
          onConfirm={() => revoke.mutate({ grant: id })}
        />
      ),
    },
  ];

  return (
    <Page
      title="Connect a client"
      intro="A connected agent acts for you, within your role and this workspace's tool levels."
    >
      {admin ? <NewConnection /> : <Alert>Connections are issued by an administrator. Ask one for yours.</Alert>}
      <Loaded query={grants}>
        {(found) =>
          found.total_count > 0 && (
            <>
              <Title order={2} size="h4" mt="md">
                Connected clients
              </Title>
              <DataTable columns={columns} rows={found.items} keyOf={({ id }) => id} />
              <Pager of={found} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

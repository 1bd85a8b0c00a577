import { Anchor, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { useHasRole } from '../session/session';
import { AUTHS, KINDS } from './setup';

export function ConnectionsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find a connection');
  const connections = useRead('connection_search', params);
  const add = useHasRole('admin') && (
    <Button component={Link} to="/connect-service">
      Connect a service
    </Button>
  );
  return (
    <Page
      title="Connections"
      intro="Other services and your own apps, as tools. No agent sees their keys."
      actions={
        <Group gap="xs">
          {box}
          {add}
        </Group>
      }
    >
      <Loaded query={connections}>
        {(page) =>
          page.total_count === 0 ? (
            <Empty title="No connections" hint="Connect a REST or GraphQL API, an MCP server, Stripe or Shopify." />
          ) : (
            <>
              <DataTable
                rows={page.items}
                keyOf={({ name }) => name}
                columns={[
                  {
                    head: 'Name',
                    cell: ({ name }) => (
                      <Anchor component={Link} to={`/connections/${name}`} size="sm" fw={600}>
                        {name}
                      </Anchor>
                    ),
                  },
                  { head: 'Kind', cell: ({ kind }) => KINDS[kind] },
                  { head: 'Hosts', cell: ({ hosts }) => hosts.join(', ') },
                  { head: 'Signs in with', cell: ({ auth }) => AUTHS[auth.type].label },
                  { head: 'Operations', align: 'right', cell: (row) => row.operation_count.toLocaleString() },
                ]}
              />
              <Pager of={page} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

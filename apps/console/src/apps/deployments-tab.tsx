import { Badge, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import type { TabProps } from './branch-choice';
import { Commit } from './code-view';

export function DeploymentsTab({ app: { name: app } }: TabProps): ReactNode {
  const [page, setPage] = useState(1);
  const rollBack = useChange('app_rollback');
  return (
    <Loaded query={useRead('app_deployment_search', { app, page })}>
      {(found) => (
        <Stack>
          <DataTable
            rows={found.items}
            keyOf={({ id }) => id}
            columns={[
              { head: 'Number', cell: ({ number }) => number },
              { head: 'Kind', cell: ({ kind }) => kind },
              { head: 'Branch', cell: ({ branch }) => branch },
              { head: 'Commit', cell: ({ commit }) => <Commit id={commit} /> },
              { head: 'Migrations', cell: ({ migrations }) => migrations.join(', ') },
              { head: 'By', cell: ({ person }) => person },
              { head: 'When', cell: ({ at }) => <When time={at} /> },
              {
                head: 'State',
                align: 'right',
                cell: ({ id, number, current }) =>
                  current ? (
                    <Badge color="teal">Live</Badge>
                  ) : (
                    <ConfirmButton
                      label="Roll back"
                      question={`The code of deployment ${number} is served again. The database stays as it is.`}
                      onConfirm={() => rollBack.mutate({ app, deployment: id })}
                    />
                  ),
              },
            ]}
          />
          <Pager of={found} onChange={setPage} />
        </Stack>
      )}
    </Loaded>
  );
}

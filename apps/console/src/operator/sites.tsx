import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { SiteActions } from './site-actions';

export function Sites(): ReactNode {
  const { params, setPage, box } = useSearching('Search by name, or paste a link');
  return (
    <>
      {box}
      <Loaded query={useRead('operator_site_search', params)}>
        {(page) => (
          <>
            <DataTable
              rows={page.items}
              keyOf={({ url }) => url}
              columns={[
                {
                  head: 'Name',
                  cell: ({ name, url }) => (
                    <Anchor href={url} target="_blank" rel="noreferrer" size="sm">
                      {name}
                    </Anchor>
                  ),
                },
                { head: 'Kind', cell: ({ kind }) => kind },
                { head: 'Workspace', cell: ({ slug }) => slug },
                {
                  head: 'Access',
                  cell: ({ access, taken_down }) =>
                    taken_down === null ? access : <Text size="sm" c="red">{`Taken down: ${taken_down}`}</Text>,
                },
                { head: '', align: 'right', cell: (site) => <SiteActions site={site} /> },
              ]}
            />
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </>
  );
}

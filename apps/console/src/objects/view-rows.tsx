import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { Cell } from './cell';
import type { ObjectDetails } from './object';
import { useSorting } from './sorting';

export function ViewRows({ view }: { view: ObjectDetails['views'][number] }): ReactNode {
  const { params, setPage, box } = useSearching('Search the view');
  const { sort, columnOf } = useSorting(() => setPage(1));
  const rows = useRead('record_search', { ...params, object: view.name, sort, per_page: 50 });
  const columns = view.dimensions.map((of) =>
    columnOf(of, (row) => <Cell dimension={of} row={row} among={rows.data?.items} />),
  );
  return (
    <>
      <Group>
        {box}
        <Text size="sm" c="dimmed">
          {view.description}
        </Text>
      </Group>
      <Loaded query={rows}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title="No rows" />
            ) : (
              <DataTable roomy columns={columns} rows={page.items} keyOf={({ id }) => id} />
            )}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </>
  );
}

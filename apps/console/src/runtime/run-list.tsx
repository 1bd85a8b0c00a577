import { Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Input } from '../api/client';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { RunCard } from './run-card';

export function RunList({ search, empty }: { search: Input<'workflow_run_search'>; empty: string }): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useRead('workflow_run_search', { ...search, page })}>
      {(found) => (
        <Stack gap="sm">
          {found.total_count === 0 && <Empty title={empty} />}
          {found.items.map((run) => (
            <RunCard key={run.id} run={run} />
          ))}
          <Pager of={found} onChange={setPage} />
        </Stack>
      )}
    </Loaded>
  );
}

import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { localTime } from '../parts/when';
import { useSiteChoice, type TabProps } from './branch-choice';

export function LogsTab({ app }: TabProps): ReactNode {
  const [branch, choice] = useSiteChoice(app);
  const { params, setPage, box } = useSearching('Search the log');
  const log = useRead('app_log_search', { app: app.name, branch, ...params, per_page: 50 });
  return (
    <Stack>
      <Group>
        {choice}
        {box}
        <Button variant="default" onClick={() => void log.refetch()}>
          Refresh
        </Button>
      </Group>
      <Loaded query={log}>
        {(found) =>
          found.total_count === 0 ? (
            <Empty title="Nothing logged" />
          ) : (
            <>
              <DataTable
                rows={[...found.items.entries()]}
                keyOf={([index]) => String(index)}
                columns={[
                  { head: 'When', cell: ([, { at }]) => localTime(at) },
                  { head: 'Kind', cell: ([, { kind }]) => kind },
                  {
                    head: 'Message',
                    cell: ([, { kind, message }]) => (
                      <Text
                        ff="monospace"
                        size="xs"
                        c={kind === 'error' ? 'red' : undefined}
                        style={{ whiteSpace: 'pre-wrap' }}
                      >
                        {message}
                      </Text>
                    ),
                  },
                ]}
              />
              <Pager of={found} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}

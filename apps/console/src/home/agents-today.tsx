import { Anchor, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { When } from '../parts/when';

const SHOWN = 6;

/** Admins and auditors see everyone's agents, and others their own. */
export function AgentsToday(): ReactNode {
  const [since] = useState(() => new Date(new Date().setHours(0, 0, 0, 0)).toISOString());
  const today = { since, by_agents: true, per_page: 1 };
  const done = useRead('event_search', { ...today, outcome: 'done' }).data;
  const refused = useRead('event_search', { ...today, outcome: 'refused' }).data;
  const changes = useRead('event_search', { ...today, outcome: 'done', effect: 'execute', per_page: SHOWN });
  const count = (page: typeof done): string =>
    `${page?.total_is_estimate ? 'about ' : ''}${page?.total_count.toLocaleString() ?? '…'}`;
  return (
    <Loaded query={changes}>
      {(page) => (
        <>
          <Text size="sm" c="dimmed">
            Calls: {count(done)}. Changes among them: {count(page)}. Refused: {count(refused)}.
          </Text>
          {page.items.length > 0 && (
            <DataTable
              rows={page.items}
              keyOf={({ cursor }) => cursor}
              columns={[
                { head: 'When', cell: ({ at }) => <When time={at} /> },
                {
                  head: 'Agent',
                  cell: ({ grant, client, person }) => (
                    <>
                      <Anchor component={Link} to={`/clients/${grant ?? ''}`} inherit>
                        {client}
                      </Anchor>{' '}
                      for {person}
                    </>
                  ),
                },
                { head: 'Change', cell: ({ tool }) => tool },
                { head: 'In', cell: ({ object, app }) => object ?? app },
              ]}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

import { Badge, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Copyable } from '../connect/copyable';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { localTime } from '../parts/when';
import { Section } from '../session/section';
import type { TabProps } from './branch-choice';

function Deliveries({ app }: { app: string }): ReactNode {
  const { params, setPage, box } = useSearching('Search deliveries');
  return (
    <>
      <Group justify="space-between">
        <Title order={2} size="h4">
          Deliveries
        </Title>
        {box}
      </Group>
      <Loaded query={useRead('app_webhook_delivery_search', { app, ...params })}>
        {(found) =>
          found.total_count === 0 ? (
            <Empty title="No deliveries" hint="Those with a wrong signature never reach the app. Its log names them." />
          ) : (
            <>
              <DataTable
                rows={found.items}
                keyOf={({ service, id }) => `${service} ${id}`}
                columns={[
                  { head: 'Received', width: 210, cell: ({ received_at }) => localTime(received_at) },
                  { head: 'From', cell: ({ service }) => service },
                  { head: 'Id', cell: ({ id }) => <span className="value">{id}</span> },
                  {
                    head: 'Status',
                    width: 110,
                    cell: ({ status }) => <Badge color={status === 'handled' ? 'teal' : 'red'}>{status}</Badge>,
                  },
                  {
                    head: 'Error or body',
                    cell: ({ error, body }) => (
                      <Text ff="monospace" size="xs" lineClamp={3} className="value">
                        {error ?? body}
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
    </>
  );
}

export function WebhooksTab({ app: { name, webhooks } }: TabProps): ReactNode {
  if (webhooks.length === 0) {
    return <Empty title="No webhooks" hint="An agent adds one on a branch. It listens once that is promoted." />;
  }
  return (
    <Stack>
      {webhooks.map(({ service, setting, url }) => (
        <Section
          key={service}
          title={service}
          intro={`Give the service this address, and put its signing secret in the setting ${setting}.`}
        >
          <Copyable label={`Address for ${service}`} text={url} />
        </Section>
      ))}
      <Deliveries app={name} />
    </Stack>
  );
}

import { Card, Group, SegmentedControl, SimpleGrid, Skeleton, Text, Title, UnstyledButton } from '@mantine/core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { METER_NAMES, METERS, type Meter } from './meters';
import { money } from './money';

const UsageChart = lazy(() => import('./usage-chart'));

const lastDays = (count: number): string[] =>
  Array.from({ length: count }, (_, index) =>
    new Date(Date.now() - (count - 1 - index) * 86_400_000).toISOString().slice(0, 10),
  );

function Places({ meter, from, paid }: { meter: Meter; from?: string; paid: boolean }): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useRead('usage_search', { by: 'branch', meter, from, page, per_page: 10 })}>
      {(found) =>
        found.total_count > 0 && (
          <>
            <DataTable
              rows={found.items}
              keyOf={({ app, branch }) => JSON.stringify([app, branch])}
              columns={[
                { head: 'App', cell: ({ app }) => app ?? 'Outside any app' },
                { head: 'Branch', cell: ({ app, branch }) => branch ?? (app && 'Production') },
                { head: METERS[meter].label, align: 'right', cell: ({ quantity }) => quantity.toLocaleString() },
                { head: paid && 'Cost', align: 'right', cell: ({ cost }) => paid && money(cost, found.currency) },
              ]}
            />
            <Pager of={found} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  );
}

/** Each meter's total, and for the chosen one its days and its apps. */
export function Usage({ paid }: { paid: boolean }): ReactNode {
  const [days, setDays] = useState(() => lastDays(30));
  const [meter, setMeter] = useState<Meter>('tool_calls');
  const [from] = days;
  const totals = useRead('usage_search', { by: 'meter', from }).data;
  const daily = useRead('usage_search', { by: 'day', meter, from, per_page: 100 }).data?.items;
  const series = days.map((day) => ({ day, quantity: daily?.find((use) => use.day === day)?.quantity ?? 0 }));

  return (
    <>
      <Group justify="space-between" mt="sm">
        <Title order={2} size="h4">
          Usage
        </Title>
        <SegmentedControl
          value={String(days.length)}
          onChange={(count) => setDays(lastDays(Number(count)))}
          data={['7', '30', '90'].map((value) => ({ value, label: `${value} days` }))}
        />
      </Group>
      <SimpleGrid cols={{ base: 2, md: 5 }} spacing="xs">
        {METER_NAMES.map((name) => {
          const { quantity = 0, cost = '0' } = totals?.items.find((use) => use.meter === name) ?? {};
          const outline = name === meter ? '2px solid var(--mantine-primary-color-filled)' : undefined;
          return (
            <UnstyledButton key={name} aria-pressed={name === meter} onClick={() => setMeter(name)}>
              <Card p="sm" style={{ outline }}>
                <Text size="xs" c="dimmed">
                  {METERS[name].label}
                </Text>
                <Text fw={600} size="lg">
                  {quantity.toLocaleString()}
                </Text>
                {paid && totals && <Text size="xs">{money(cost, totals.currency)}</Text>}
              </Card>
            </UnstyledButton>
          );
        })}
      </SimpleGrid>
      <Card>
        <Suspense fallback={<Skeleton h={220} />}>
          <UsageChart label={METERS[meter].label} days={series} />
        </Suspense>
      </Card>
      <Places key={meter} {...{ meter, from, paid }} />
    </>
  );
}

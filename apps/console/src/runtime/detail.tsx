import { Card, Stack, Tabs, Text, Timeline } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { FieldChanges } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import { Cell } from './cell';
import { formatted } from './formats';
import { usePlace, type Column, type Component } from './place';
import { useTitled } from './record-diff';

const VERBS = { create: 'Created', update: 'Changed', archive: 'Archived' };

type Shown = NonNullable<Component['detail']>;

function Changes({
  of: { object, columns },
  version: { action, fields },
}: {
  of: Shown;
  version: Output<'version_search'>['items'][number];
}): ReactNode {
  const { currency } = usePlace();
  const titled = useTitled(object, fields);
  const inWords = (column: Column, value: unknown): string | null =>
    value === null ? null : formatted(column, value, currency);
  const shown = columns.flatMap((column) =>
    titled
      .filter(({ name }) => name === column.name)
      .map(({ before, after }) => ({
        name: column.label,
        before: inWords(column, before),
        after: inWords(column, after),
      })),
  );
  return <FieldChanges action={action} fields={shown} />;
}

function History({ uri, detail }: { uri: string; detail: Shown }): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useRead('version_search', { uri, page })}>
      {(versions) => (
        <Stack maw={640}>
          <Timeline bulletSize={12} lineWidth={2} mt={4}>
            {versions.items.map((item) => (
              <Timeline.Item key={item.version} fz="sm">
                <Text size="sm" mt={-4} className="value">
                  <b>{VERBS[item.action]}</b> by {item.person ?? 'the operator'}
                  <Text span inherit c="dimmed">
                    {item.client !== null && ` through ${item.client}`} · <When time={item.at} />
                  </Text>
                </Text>
                <Changes of={detail} version={item} />
              </Timeline.Item>
            ))}
          </Timeline>
          <Pager of={versions} onChange={setPage} />
        </Stack>
      )}
    </Loaded>
  );
}

export function Detail({ detail, title = 'Details' }: { detail: Shown; title?: string }): ReactNode {
  const { columns, values, history } = detail;
  return (
    <Card p={0} h="100%">
      <Tabs defaultValue="details" keepMounted={false}>
        <Tabs.List px="xs" pt={4} fw={500}>
          <Tabs.Tab value="details">{title}</Tabs.Tab>
          {history !== undefined && <Tabs.Tab value="history">History</Tabs.Tab>}
        </Tabs.List>
        <Tabs.Panel value="details" p="lg">
          <dl className="run-facts">
            {columns.map((column) => (
              <div
                key={column.name}
                style={
                  column.format === 'textarea' || column.type === 'json'
                    ? { gridColumn: '1 / -1', order: 1 }
                    : undefined
                }
              >
                <Text component="dt" size="xs" fw={500} c="dimmed">
                  {column.label}
                </Text>
                <Text component="dd" size="sm" className="value">
                  <Cell column={column} values={values} />
                </Text>
              </div>
            ))}
          </dl>
        </Tabs.Panel>
        <Tabs.Panel value="history" p="lg">
          {history !== undefined && <History uri={history} detail={detail} />}
        </Tabs.Panel>
      </Tabs>
    </Card>
  );
}

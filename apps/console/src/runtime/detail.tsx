import { Card, Stack, Tabs, Text, Timeline } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { FieldChanges } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import { Cell } from './cell';
import { formatted } from './formats';
import { usePlace, type Column, type Component } from './place';

const VERBS = { create: 'Created', update: 'Changed', archive: 'Archived' };

function History({ uri, columns }: { uri: string; columns: readonly Column[] }): ReactNode {
  const { currency } = usePlace();
  const [page, setPage] = useState(1);
  const inWords = (column: Column, value: unknown): string | null =>
    value === null ? null : formatted(column, value, currency);
  return (
    <Loaded query={useRead('version_search', { uri, page })}>
      {(versions) => (
        <Stack maw={640}>
          <Timeline bulletSize={12} lineWidth={2} mt={4}>
            {versions.items.map(({ version, action, person, client, at, fields }) => {
              const shown = columns.flatMap((column) =>
                fields
                  .filter(({ name }) => name === column.name)
                  .map(({ before, after }) =>
                    // History has only a reference's id, which means nothing to a person.
                    column.type === 'reference'
                      ? {
                          name: column.label,
                          before: null,
                          after: after === null ? null : before === null ? 'chosen' : 'changed',
                        }
                      : { name: column.label, before: inWords(column, before), after: inWords(column, after) },
                  ),
              );
              return (
                <Timeline.Item key={version} fz="sm">
                  <Text size="sm" mt={-4} className="value">
                    <b>{VERBS[action]}</b> by {person ?? 'the operator'}
                    <Text span inherit c="dimmed">
                      {client !== null && ` through ${client}`} · <When time={at} />
                    </Text>
                  </Text>
                  <FieldChanges action={action} fields={shown} />
                </Timeline.Item>
              );
            })}
          </Timeline>
          <Pager of={versions} onChange={setPage} />
        </Stack>
      )}
    </Loaded>
  );
}

export function Detail({
  detail: { columns, values, history },
  title = 'Details',
}: {
  detail: NonNullable<Component['detail']>;
  title?: string;
}): ReactNode {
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
          {history !== undefined && <History uri={history} columns={columns} />}
        </Tabs.Panel>
      </Tabs>
    </Card>
  );
}

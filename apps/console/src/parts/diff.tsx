import { Badge, Card, Group, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { appDetail } from '../apps/app-change';
import { Value } from './value';

export type Change = Output<'held_search'>['items'][number]['diff'][number];
type Field = Change['fields'][number];

const ACTIONS: Record<Change['action'], { label: string; color: string }> = {
  create: { label: 'New', color: 'teal' },
  update: { label: 'Change', color: 'blue' },
  archive: { label: 'Archive', color: 'red' },
};

function FieldValue({ action, field: { before, after } }: { action: Change['action']; field: Field }): ReactNode {
  if (action !== 'update') return <Value of={action === 'create' ? after : before} />;
  return (
    <>
      {before !== null && (
        <>
          <Text component="del" inherit c="dimmed">
            <Value of={before} />
          </Text>
          {' → '}
        </>
      )}
      <Text component="ins" inherit fw={600} td="none">
        {after === null ? 'emptied' : <Value of={after} />}
      </Text>
    </>
  );
}

export function FieldChanges({ action, fields }: Pick<Change, 'action' | 'fields'>): ReactNode {
  return (
    <Table mt={6} verticalSpacing={2} horizontalSpacing={0} withRowBorders={false} layout="fixed">
      <Table.Tbody>
        {fields.map((field) => (
          <Table.Tr key={field.name}>
            <Table.Th scope="row" w="36%" pr="sm" fw={400} c="dimmed" className="value">
              {field.name}
            </Table.Th>
            <Table.Td>
              <FieldValue action={action} field={field} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Particulars({ change }: { change: Change }): ReactNode {
  const detail = appDetail(change);
  return (
    <>
      <FieldChanges action={change.action} fields={change.fields.filter(({ name }) => name !== detail?.name)} />
      {detail?.view}
    </>
  );
}

/** What a call does to each thing, field by field. */
export function Diff({ changes }: { changes: readonly Change[] }): ReactNode {
  return (
    <Stack gap="xs">
      {changes.map((change) => (
        <Card key={`${change.id} ${change.version}`} p="sm">
          <Group gap="xs" wrap="nowrap">
            <Badge color={ACTIONS[change.action].color}>{ACTIONS[change.action].label}</Badge>
            <Text fw={600} size="sm" truncate>
              <bdi>{change.label}</bdi>
            </Text>
            <Text c="dimmed" size="sm" ml="auto">
              {change.object ?? change.kind}
            </Text>
          </Group>
          <Particulars change={change} />
        </Card>
      ))}
    </Stack>
  );
}

import { Button, Card, Code, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Value } from '../parts/value';
import type { ObjectDetails } from './object';
import { PermissionsForm } from './permissions-form';
import { commonRules, ruleText, type Permissions } from './row-rules';
import { RowActions } from './row-actions';

function Stewards({ object, groups }: { object: ObjectDetails; groups: readonly string[] }): ReactNode {
  const current = object.stewards ?? '';
  const [chosen = current, choose] = useState<string>();
  const save = useChange('object_stewards_set', () => choose(undefined));
  const names = new Set([current, ...groups].filter(Boolean));
  return (
    <Card>
      <Stack>
        <Group align="flex-end">
          <NativeSelect
            label="Stewards"
            description="With stewards, every change to this object needs a proposal that one of them approved."
            data={[{ value: '', label: 'None' }, ...names]}
            value={chosen}
            onChange={(event) => choose(event.target.value)}
          />
          <Button
            variant="default"
            disabled={chosen === current}
            loading={save.isPending}
            onClick={() => save.mutate({ object: object.name, group: chosen || undefined })}
          >
            Set stewards
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}

const listed = (names: readonly string[] = []): ReactNode => names.join(', ') || <Value of={null} />;

export function ObjectPermissions({ object }: { object: ObjectDetails }): ReactNode {
  const { permissions = [] } = object;
  const groups = useRead('group_search', { per_page: 100 }).data?.items.map(({ name }) => name) ?? [];
  const [form, setForm] = useState<{ old?: Permissions }>();
  const shut = useChange('object_permissions_set');
  const common = commonRules(object);
  const columns: Column<Permissions>[] = [
    { head: 'Group', cell: ({ group }) => <b>{group}</b> },
    { head: 'May', cell: ({ operations }) => listed(operations) },
    {
      head: 'Records',
      cell: (of) => common.find(({ value }) => value === ruleText(of))?.label ?? <Code>{ruleText(of)}</Code>,
    },
    { head: 'Hidden', cell: ({ hidden }) => listed(hidden) },
    { head: 'Read-only', cell: ({ read_only }) => listed(read_only) },
    {
      head: '',
      cell: (old) => (
        <RowActions
          onChange={() => setForm({ old })}
          label="Shut out"
          question={`${old.group} will no longer reach ${object.name}.`}
          onConfirm={() => shut.mutate({ object: object.name, group: old.group, operations: [] })}
        />
      ),
    },
  ];
  const outside = groups.filter((name) => !permissions.some(({ group }) => group === name));

  return (
    <>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          Builders, admins and owners reach every record. Members and viewers reach what their groups do.
        </Text>
        <Button onClick={() => setForm({})}>Let a group in</Button>
      </Group>
      {permissions.length === 0 ? (
        <Empty title="Closed to members and viewers" />
      ) : (
        <DataTable columns={columns} rows={permissions} keyOf={({ group }) => group} />
      )}
      <Stewards object={object} groups={groups} />
      {form && <PermissionsForm object={object} groups={outside} old={form.old} onClose={() => setForm(undefined)} />}
    </>
  );
}

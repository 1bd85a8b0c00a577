import { Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useChange } from '../api/hooks';
import { DataTable, type Column } from '../parts/data-table';
import { CONSTRAINTS, DimensionForm } from './dimension-form';
import { pathOf, type Dimension, type ObjectDetails } from './object';
import { RowActions } from './row-actions';

const COLUMNS: readonly Column<Dimension>[] = [
  {
    head: 'Name',
    cell: ({ name, description }) => (
      <>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {description}
        </Text>
      </>
    ),
  },
  {
    head: 'Type',
    cell: ({ type, options, target }) =>
      target === undefined ? (
        [type, options?.join(', ')].filter(Boolean).join(': ')
      ) : (
        <Anchor component={Link} to={pathOf(target)} inherit>
          reference to {target}
        </Anchor>
      ),
  },
  {
    head: 'Constraints',
    cell: (dimension) => (
      <Group gap={4}>
        {CONSTRAINTS.filter((constraint) => dimension[constraint]).map((constraint) => (
          <Badge key={constraint} color="gray">
            {constraint}
          </Badge>
        ))}
      </Group>
    ),
  },
];

export function Dimensions({ object: { name: object, dimensions, access } }: { object: ObjectDetails }): ReactNode {
  const [form, setForm] = useState<{ old?: Dimension }>();
  const remove = useChange('object_dimension_remove');
  const actions: Column<Dimension> = {
    head: '',
    cell: (old) => (
      <RowActions
        onChange={() => setForm({ old })}
        label="Remove"
        question={`Records lose ${old.name}. Its values stay in their history.`}
        onConfirm={() => remove.mutate({ object, name: old.name })}
      />
    ),
  };
  return (
    <>
      {access.design && (
        <Button ml="auto" onClick={() => setForm({})}>
          Add a dimension
        </Button>
      )}
      <DataTable
        columns={access.design ? [...COLUMNS, actions] : COLUMNS}
        rows={dimensions}
        keyOf={({ name }) => name}
      />
      {form && <DimensionForm object={object} old={form.old} onClose={() => setForm(undefined)} />}
    </>
  );
}

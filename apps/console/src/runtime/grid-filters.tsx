import { Button, Chip, Drawer, Group, Input, MultiSelect, Stack, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isNumeric } from './formats';
import { conditionOf, type GridState, type Narrowing } from './grid-state';
import type { Column } from './place';

const CHIPS = 8;

interface FiltersProps {
  readonly columns: readonly Column[];
  readonly state: GridState;
  readonly onChange: (change: GridState) => void;
}

function Control({
  column,
  value,
  onChange,
}: {
  column: Column;
  value: Narrowing;
  onChange: (value: Narrowing) => void;
}): ReactNode {
  const { label, type } = column;
  const options = type === 'boolean' ? ['Yes', 'No'] : column.options;
  const choosing = { value: [...(value.among ?? [])], onChange: (among: string[]) => onChange({ among }) };
  if (options && options.length > CHIPS) return <MultiSelect label={label} data={options} searchable {...choosing} />;
  if (options) {
    return (
      <Input.Wrapper label={label} labelElement="div" role="group" aria-label={label}>
        <Chip.Group multiple {...choosing}>
          <Group gap={6} mt={4}>
            {options.map((option) => (
              <Chip key={option} value={option} variant="light">
                {option}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Input.Wrapper>
    );
  }
  if (!isNumeric(column) && type !== 'date' && type !== 'datetime') {
    return (
      <TextInput
        label={label}
        placeholder="Contains"
        value={value.contains ?? ''}
        onChange={(event) => onChange({ contains: event.target.value })}
      />
    );
  }
  const bound = (side: 'from' | 'to'): ReactNode => (
    <TextInput
      {...(isNumeric(column)
        ? { type: 'number', step: type === 'integer' ? 1 : 'any' }
        : { type: 'date', max: '9999-12-31' })}
      aria-label={`${label} ${side}`}
      placeholder={side === 'from' ? 'From' : 'To'}
      value={value[side] ?? ''}
      onChange={(event) => onChange({ ...value, [side]: event.target.value })}
    />
  );
  return (
    <Input.Wrapper label={label} labelElement="div">
      <Group grow gap="xs">
        {bound('from')}
        {bound('to')}
      </Group>
    </Input.Wrapper>
  );
}

function FilterForm({ columns, state, onChange }: FiltersProps): ReactNode {
  const [filters, setFilters] = useState(() => new Map(Object.entries(state.filters ?? {})));
  const testable = columns.filter(({ type, title }) => type !== 'json' && (type !== 'reference' || title));
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const where = testable.flatMap((column) => conditionOf(column, filters.get(column.name)) ?? []);
        onChange({ filters: Object.fromEntries(filters), where });
      }}
    >
      <Stack className="run-fields">
        {testable.map((column) => (
          <Control
            key={column.name}
            column={column}
            value={filters.get(column.name) ?? {}}
            onChange={(value) => setFilters(new Map(filters).set(column.name, value))}
          />
        ))}
        <Group grow mt="xs">
          <Button variant="default" onClick={() => onChange({ filters: undefined, where: undefined })}>
            Clear
          </Button>
          <Button type="submit">Apply</Button>
        </Group>
      </Stack>
    </form>
  );
}

export function Filters({ columns, state, onChange }: FiltersProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const count = state.where?.length ?? 0;
  const apply = (change: GridState): void => {
    onChange(change);
    close();
  };
  return (
    <>
      <Button variant={count > 0 ? 'light' : 'default'} px="sm" leftSection={<ListFilter size={15} />} onClick={open}>
        Filter{count > 0 && ` (${count})`}
      </Button>
      <Drawer
        opened={opened}
        onClose={close}
        position="right"
        size="sm"
        title="Filter"
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <FilterForm columns={columns} state={state} onChange={apply} />
      </Drawer>
    </>
  );
}

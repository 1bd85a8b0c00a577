import { Alert, Button, Checkbox, Group, List, NativeSelect, NumberInput, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DataTable, type Column } from '../parts/data-table';
import type { Imported, Preview } from './import-calls';
import type { Options } from './import-options';

type FileColumn = Imported['columns'][number];

const TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'datetime', 'email', 'url', 'json'] as const;

interface Props {
  readonly options: Options;
  readonly onChange: (options: Options) => void;
}

/** For a column that has no header, a repeated one, or one that names no dimension. */
export function ColumnChoice({ options, onChange }: Props): ReactNode {
  const [position, setPosition] = useState<number | string>('');
  const [name, setName] = useState('');
  const choose = (): void => onChange({ ...options, columns: { ...options.columns, [`#${position}`]: name } });
  return (
    <Stack gap={4}>
      <Group align="flex-end">
        <NumberInput
          label="Column number"
          description="columns"
          min={1}
          w={140}
          value={position}
          onChange={setPosition}
        />
        <TextInput
          label="Goes into"
          description="Empty leaves it out"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button variant="default" disabled={position === ''} onClick={choose}>
          Apply
        </Button>
      </Group>
      {Object.entries(options.columns ?? {}).map(([column, dimension]) => (
        <Text key={column} size="sm" c="dimmed">
          Column {column} {dimension ? `goes into ${dimension}` : 'is left out'}.
        </Text>
      ))}
    </Stack>
  );
}

export function ImportPreview({
  preview: { report, refusal },
  options,
  onChange,
}: Props & { preview: Preview }): ReactNode {
  if (!report) return null;
  const { columns, notes, problems, problem_count, new_object } = report;
  const table: Column<FileColumn>[] = [
    { head: 'In the file', cell: ({ header }) => header },
    { head: 'Dimension', cell: ({ dimension }) => dimension },
    {
      head: 'Type',
      cell: ({ dimension, type }) =>
        new_object ? (
          <NativeSelect
            aria-label={`Type of ${dimension}`}
            size="xs"
            w={120}
            data={TYPES}
            value={type}
            onChange={(event) =>
              onChange({
                ...options,
                types: { ...options.types, [dimension]: TYPES[event.target.selectedIndex] ?? 'text' },
              })
            }
          />
        ) : (
          type
        ),
    },
    {
      head: 'Update records by',
      cell: ({ dimension }) => (
        <Checkbox
          aria-label={`Key: ${dimension}`}
          checked={options.key === dimension}
          onChange={(event) => onChange({ ...options, key: event.target.checked ? dimension : undefined })}
        />
      ),
    },
  ];

  return (
    <>
      {refusal && (
        <Alert
          color="red"
          title={problem_count > 0 ? `${problem_count.toLocaleString()} to correct first` : 'One thing is unclear'}
        >
          {problem_count === 0 ? (
            refusal.message
          ) : (
            <List size="sm" mah={240} style={{ overflow: 'auto' }}>
              {problems.map((problem) => (
                <List.Item key={problem}>{problem}</List.Item>
              ))}
            </List>
          )}
        </Alert>
      )}
      <DataTable columns={table} rows={columns} keyOf={({ dimension }) => dimension} />
      {notes.map((note) => (
        <Text key={note} size="sm" c="dimmed">
          {note}
        </Text>
      ))}
    </>
  );
}

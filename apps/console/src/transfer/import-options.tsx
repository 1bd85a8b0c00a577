import { Autocomplete, NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ImportParams } from './import-calls';

export type Options = Omit<ImportParams, 'object' | 'file_name' | 'upload'>;

const CHOICES = {
  date_order: { label: 'Dates such as 01/02/2027', options: { day_first: 'Day first', month_first: 'Month first' } },
  decimal_separator: { label: 'Decimals', options: { point: 'With a point: 1,234.5', comma: 'With a comma: 1.234,5' } },
  encoding: {
    label: 'Encoding',
    options: { 'windows-1252': 'Western Windows', 'utf-16le': 'UTF-16', shift_jis: 'Shift JIS' },
  },
  delimiter: { label: 'Between cells', options: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' } },
} as const;

const NUMBERS = {
  header_row: 'Header row',
  first_row: 'First row',
  last_row: 'Last row',
  first_year: 'First year of two-digit years',
} as const;

const entriesOf = <Key extends string, Value>(record: Record<Key, Value>): [Key, Value][] =>
  Object.entries(record) as [Key, Value][];

/** Each field shows the parameter's name, since that is what a refusal asks for. */
export function ImportOptions({
  options,
  onChange,
}: {
  options: Options;
  onChange: (options: Options) => void;
}): ReactNode {
  const set = (name: keyof Options, value: string | number): void =>
    onChange({ ...options, [name]: value === '' ? undefined : value });
  return (
    <SimpleGrid cols={{ base: 1, xs: 3 }}>
      {entriesOf<keyof typeof CHOICES, { label: string; options: Record<string, string> }>(CHOICES).map(
        ([name, choice]) => (
          <NativeSelect
            key={name}
            label={choice.label}
            description={name}
            data={[
              { value: '', label: name === 'encoding' ? 'UTF-8' : 'From the file' },
              ...entriesOf(choice.options).map(([value, label]) => ({ value, label })),
            ]}
            value={options[name] ?? ''}
            onChange={(event) => set(name, event.target.value)}
          />
        ),
      )}
      <Autocomplete
        label="Time zone"
        description="time_zone"
        limit={8}
        data={['UTC', ...Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC')]}
        value={options.time_zone ?? ''}
        onChange={(zone) => set('time_zone', zone)}
      />
      <TextInput
        label="Sheet"
        description="sheet"
        value={options.sheet ?? ''}
        onChange={(event) => set('sheet', event.target.value)}
      />
      {entriesOf(NUMBERS).map(([name, label]) => (
        <NumberInput
          key={name}
          label={label}
          description={name}
          min={1}
          value={options[name] ?? ''}
          onChange={(value) => set(name, value)}
        />
      ))}
    </SimpleGrid>
  );
}

import { NativeSelect, Select, Textarea, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { titleOf, type Dimension } from './object';
import { faultOf } from './value-text';

interface FieldProps {
  readonly label?: string;
  readonly 'aria-label'?: string;
  readonly description?: string;
  readonly size?: 'xs';
  readonly autoFocus?: boolean;
  readonly disabled?: boolean;
  readonly withAsterisk?: boolean;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

const YES_OR_NO = ['', { value: 'true', label: 'yes' }, { value: 'false', label: 'no' }];

const INPUT_TYPES: Partial<Record<Dimension['type'], string>> = { date: 'date', datetime: 'datetime-local' };

function ReferenceInput({ target, value, onChange, ...field }: FieldProps & { target: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const [keyword] = useDebouncedValue(typed, 250);
  const dimensions = useRead('object_show', { object: target }).data?.dimensions ?? [];
  const chosen = useRead('record_search', { object: target, where: { id: { in: value ? [value] : [] } } }).data?.items;
  const isChosen = chosen?.some((row) => titleOf(row, dimensions) === keyword);
  const found = useRead('record_search', { object: target, keyword: isChosen ? '' : keyword }).data?.items;
  const labels = new Map([...(chosen ?? []), ...(found ?? [])].map((row) => [row.id, titleOf(row, dimensions)]));
  return (
    <Select
      {...field}
      searchable
      clearable
      data={[...labels].map(([id, label]) => ({ value: id, label }))}
      filter={({ options }) => options}
      nothingFoundMessage="No record matches"
      value={value || null}
      onChange={(id) => onChange(id ?? '')}
      onSearchChange={setTyped}
    />
  );
}

/** The field for one dimension's value. */
export function ValueInput({ dimension, ...props }: FieldProps & { dimension: Dimension }): ReactNode {
  const { type, options = [], target } = dimension;
  if (target !== undefined) return <ReferenceInput target={target} {...props} />;
  const field = {
    ...props,
    error: faultOf(dimension, props.value),
    onChange: ({ target: { value } }: { target: { value: string } }) => props.onChange(value),
  };
  if (type === 'choice') return <NativeSelect {...field} data={['', ...options]} />;
  if (type === 'boolean') return <NativeSelect {...field} data={YES_OR_NO} />;
  if (type === 'text' || type === 'json') return <Textarea {...field} autosize maxRows={8} />;
  return <TextInput {...field} type={INPUT_TYPES[type]} step={type === 'datetime' ? 1 : undefined} />;
}

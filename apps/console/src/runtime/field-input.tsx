import {
  Checkbox,
  Group,
  NativeSelect,
  Radio,
  Select,
  Textarea,
  TextInput,
  type SelectProps,
  type TextInputProps,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Input } from '../api/client';
import { useRead } from '../api/hooks';
import type { Field } from './form-values';
import { usePlace } from './place';

interface FieldInputProps {
  readonly field: Field;
  readonly value: string;
  readonly error?: string;
  /** How to ask for its choices, if it is a lookup. */
  readonly lookup: Input<'runtime_lookup'>;
  readonly onChange: (text: string) => void;
}

const KEYBOARDS: Partial<Record<Field['type'], TextInputProps>> = {
  email: { type: 'email' },
  url: { type: 'url', placeholder: 'https://' },
  date: { type: 'date' },
  datetime: { type: 'datetime-local' },
  number: { inputMode: 'decimal' },
  money: { inputMode: 'decimal' },
  percent: { inputMode: 'decimal', rightSection: '%' },
};

const symbolOf = (currency: string): string | undefined =>
  new Intl.NumberFormat(undefined, { style: 'currency', currency })
    .formatToParts(0)
    .find(({ type }) => type === 'currency')?.value;

function Lookup({
  lookup,
  value,
  onChange,
  ...frame
}: Omit<FieldInputProps, 'field'> & Pick<SelectProps, 'label' | 'disabled'>): ReactNode {
  const [typed, setTyped] = useState('');
  const [label, setLabel] = useState<string>();
  const [keyword] = useDebouncedValue(typed === label ? '' : typed, 200);
  const items = useRead('runtime_lookup', { ...lookup, keyword, chosen: value || undefined }).data?.items ?? [];
  const chosen = items.find(({ id }) => id === value)?.label;
  if (chosen !== label) setLabel(chosen);
  return (
    <Select
      {...frame}
      searchable
      clearable
      selectFirstOptionOnChange
      allowDeselect={false}
      placeholder="Search"
      nothingFoundMessage="Nothing matches"
      data={items.map(({ id, label: text }) => ({ value: id, label: text }))}
      filter={({ options }) => options}
      value={value || null}
      onChange={(id) => onChange(id ?? '')}
      onSearchChange={setTyped}
    />
  );
}

export function FieldInput({ field, value, error, lookup, onChange }: FieldInputProps): ReactNode {
  const { currency } = usePlace();
  const { type, label, help, required, editable, options } = field;
  const frame = { label, error, description: help, required: required && editable, disabled: !editable };
  if (type === 'checkbox') {
    return (
      <Checkbox
        {...frame}
        aria-invalid={error !== undefined}
        checked={value === 'true'}
        onChange={(event) => onChange(String(event.target.checked))}
      />
    );
  }
  const wrapped = {
    ...frame,
    value,
    inputWrapperOrder: ['label', 'input', 'description', 'error'] satisfies TextInputProps['inputWrapperOrder'],
  };
  if (type === 'lookup') return <Lookup {...wrapped} lookup={lookup} onChange={onChange} />;
  if (type === 'radio') {
    return (
      <Radio.Group {...wrapped} onChange={onChange}>
        <Group mt={6} mb={4}>
          {options.map((option) => (
            <Radio key={option} value={option} label={option} aria-invalid={error !== undefined} />
          ))}
        </Group>
      </Radio.Group>
    );
  }
  const typing = { ...wrapped, onChange: ({ target }: { target: { value: string } }) => onChange(target.value) };
  if (type === 'select') return <NativeSelect {...typing} data={[...new Set(['', ...options, value])]} />;
  if (type === 'textarea' || type === 'json') return <Textarea {...typing} autosize minRows={3} maxRows={12} />;
  return <TextInput {...typing} {...KEYBOARDS[type]} leftSection={type === 'money' ? symbolOf(currency) : undefined} />;
}

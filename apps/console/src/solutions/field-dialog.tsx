import { Checkbox, Group, NativeSelect, SimpleGrid, TagsInput, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Dialog } from './dialog';
import { edit, useEdits, useObjects, type TabProps } from './solution';

type Properties = Output<'form_field_show'>['properties'];

const TYPES: readonly Properties['type'][] = [
  ...(['text', 'textarea', 'email', 'url', 'number', 'money', 'percent', 'checkbox'] as const),
  ...(['date', 'datetime', 'select', 'radio', 'lookup', 'json'] as const),
];

const FLAGS = [
  ['required', 'Required'],
  ['read_only', 'Read-only'],
  ['hidden', 'Hidden'],
  ['wide', 'Full width'],
] as const;

interface FieldDialogProps extends TabProps {
  readonly form: string;
  readonly object?: string;
  /** Nothing for a new field. */
  readonly field?: string;
  readonly onClose: () => void;
}

/** What it has no control for, such as a condition, stays as it is. */
export function FieldDialog({
  solution,
  form,
  object,
  field,
  properties,
  onClose,
}: FieldDialogProps & { properties: Properties }): ReactNode {
  const edits = useEdits(solution, onClose);
  const dimensions = useObjects().find(({ name }) => name === object)?.dimensions ?? [];
  const [type, setType] = useState(properties.type);
  const [dimension, setDimension] = useState(properties.dimension ?? '');
  const [options, setOptions] = useState(properties.options ?? []);
  const chooses = type === 'select' || type === 'radio';
  const numeric = ['number', 'money', 'percent'].includes(type);

  const save = (of: (name: string) => string): void => {
    const limit = (name: string): number | undefined => (of(name) === '' ? undefined : Number(of(name)));
    const given = {
      ...{ label: of('label'), help: of('help'), default: of('default'), options: chooses ? options : [] },
      ...Object.fromEntries(
        FLAGS.flatMap(([flag]) => ((of(flag) !== '') === (properties[flag] ?? false) ? [] : [[flag, of(flag) !== '']])),
      ),
      validation: { ...properties.validation, min: limit('min'), max: limit('max') },
    };
    if (field === undefined)
      return edits.mutate([edit('form_field_add', { form, name: of('name'), type, dimension, ...given })]);
    edits.mutate([
      edit('form_field_set', {
        form,
        field,
        properties: {
          ...properties,
          ...given,
          type,
          dimension,
          ...(type !== 'lookup' && { object: '', display: '', where: {} }),
        },
      }),
    ]);
  };
  return (
    <Dialog
      title={field === undefined ? 'Add a field' : `The field ${field}`}
      busy={edits.isPending}
      onSubmit={save}
      onClose={onClose}
    >
      {field === undefined && <TextInput name="name" label="Name" required data-autofocus />}
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <TextInput name="label" label="Label" defaultValue={properties.label} />
        <NativeSelect
          label="Type"
          data={TYPES}
          value={type}
          onChange={({ target }) => setType(TYPES[target.selectedIndex] ?? type)}
        />
        <NativeSelect
          label="Stored in"
          data={[...new Set(['', ...dimensions, dimension])]}
          value={dimension}
          onChange={({ target }) => setDimension(target.value)}
        />
        <TextInput name="default" label="Default" defaultValue={properties.default} />
        {numeric && (
          <TextInput name="min" label="At least" type="number" step="any" defaultValue={properties.validation?.min} />
        )}
        {numeric && (
          <TextInput name="max" label="At most" type="number" step="any" defaultValue={properties.validation?.max} />
        )}
      </SimpleGrid>
      <TextInput name="help" label="Help" defaultValue={properties.help} />
      {chooses && (
        <TagsInput
          label="Options"
          description="Leave it empty for those of the dimension."
          value={options}
          onChange={setOptions}
        />
      )}
      <Group mt={4}>
        {FLAGS.map(([flag, label]) => (
          <Checkbox key={flag} name={flag} label={label} defaultChecked={properties[flag]} />
        ))}
      </Group>
    </Dialog>
  );
}

export function StoredFieldDialog(props: FieldDialogProps & { field: string }): ReactNode {
  const { data, isFetchedAfterMount } = useRead('form_field_show', {
    solution: props.solution.name,
    form: props.form,
    field: props.field,
  });
  return data && isFetchedAfterMount && <FieldDialog {...props} properties={data.properties} />;
}

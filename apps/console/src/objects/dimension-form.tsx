import { Button, Checkbox, Group, Modal, NativeSelect, Stack, TagsInput, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import type { Dimension } from './object';

const TYPES: readonly Dimension['type'][] = [
  'text',
  'integer',
  'decimal',
  'boolean',
  'date',
  'datetime',
  'choice',
  'email',
  'url',
  'json',
  'reference',
];

export const CONSTRAINTS = ['required', 'unique', 'indexed'] as const;

interface FormProps {
  readonly object: string;
  /** Absent for a new dimension. */
  readonly old?: Dimension;
  readonly onClose: () => void;
}

export function DimensionForm({ object, old, onClose }: FormProps): ReactNode {
  const [draft, setDraft] = useState<Dimension>(old ?? { name: '', type: 'text', target: object });
  const change = (part: Partial<Dimension>): void => setDraft({ ...draft, ...part });
  const objects = useRead('object_map', {}).data?.objects ?? [];
  const add = useChange('object_dimension_add', onClose);
  const set = useChange('object_dimension_set', onClose);
  const { name, type, options = [], target, ...rest } = draft;
  const submit = (): void => {
    const fields = { object, type, ...rest, options: type === 'choice' ? options : undefined };
    if (old) set.mutate({ ...fields, name: old.name, rename: name });
    else add.mutate({ ...fields, name, target: type === 'reference' ? target : undefined });
  };

  return (
    <Modal opened onClose={onClose} title={old ? `Change ${old.name}` : 'Add a dimension'}>
      <Stack
        component="form"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <TextInput
          label="Name"
          required
          data-autofocus
          value={name}
          onChange={(event) => change({ name: event.target.value })}
        />
        <NativeSelect
          label="Type"
          description={old && 'A new type is refused unless every value stays the same.'}
          data={TYPES}
          value={type}
          onChange={(event) => change({ type: TYPES[event.target.selectedIndex] })}
        />
        {type === 'choice' && (
          <TagsInput label="Options" splitChars={[]} value={options} onChange={(next) => change({ options: next })} />
        )}
        {type === 'reference' && (
          <NativeSelect
            label="Refers to"
            disabled={old !== undefined}
            data={objects.map((other) => other.name)}
            value={target}
            onChange={(event) => change({ target: event.target.value })}
          />
        )}
        <TextInput
          label="Description"
          value={rest.description ?? ''}
          onChange={(event) => change({ description: event.target.value })}
        />
        <Group>
          {CONSTRAINTS.map((constraint) => (
            <Checkbox
              key={constraint}
              label={constraint}
              checked={draft[constraint] ?? (constraint === 'indexed' && type === 'reference')}
              onChange={(event) => change({ [constraint]: event.target.checked })}
            />
          ))}
        </Group>
        <Button type="submit" ml="auto" loading={add.isPending || set.isPending}>
          Save
        </Button>
      </Stack>
    </Modal>
  );
}

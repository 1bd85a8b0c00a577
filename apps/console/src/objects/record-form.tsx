import { Button, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { useMay, type Dimension, type ObjectDetails, type Row } from './object';
import { ValueInput } from './value-input';
import { faultOf, fromText, toText } from './value-text';

interface FormProps {
  readonly object: ObjectDetails;
  /** Absent for a new record. */
  readonly row?: Row;
  readonly onDone: () => void;
}

/** Sends only what was changed, against the version that the person saw when they began. */
export function RecordForm({ object, row, onDone }: FormProps): ReactNode {
  const writes = useMay(object)(row ? 'update' : 'create');
  const [draft, setDraft] = useState<{ from?: Row; typed: ReadonlyMap<string, string> }>();
  const create = useChange('record_create', onDone);
  const update = useChange('record_update', onDone);

  const from = draft?.from ?? row;
  const original = (dimension: Dimension): string =>
    from && Object.hasOwn(from.values, dimension.name) ? toText(dimension, from.values[dimension.name]) : '';
  const textOf = (dimension: Dimension): string => draft?.typed.get(dimension.name) ?? original(dimension);
  const changed = object.dimensions.filter((dimension) => textOf(dimension) !== original(dimension));
  const ready = (!row || changed.length > 0) && !changed.some((dimension) => faultOf(dimension, textOf(dimension)));
  const submit = (): void => {
    const values = Object.fromEntries(changed.map((of) => [of.name, fromText(of, textOf(of))]));
    if (from) update.mutate({ object: object.name, id: from.id, values, expected_version: from.version });
    else create.mutate({ object: object.name, values });
  };

  return (
    <Stack
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {object.dimensions.map((dimension) => (
        <ValueInput
          key={dimension.name}
          dimension={dimension}
          label={dimension.name}
          description={dimension.description}
          withAsterisk={dimension.required}
          disabled={!writes || object.access.read_only.includes(dimension.name)}
          value={textOf(dimension)}
          onChange={(text) => setDraft({ from, typed: new Map(draft?.typed).set(dimension.name, text) })}
        />
      ))}
      {writes && (
        <Button type="submit" ml="auto" disabled={!ready} loading={create.isPending || update.isPending}>
          {object.stewards === null ? 'Save' : 'Send for approval'}
        </Button>
      )}
    </Stack>
  );
}

import { Button, Group, NativeSelect, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { FieldDialog, StoredFieldDialog } from './field-dialog';
import { ItemList } from './item-list';
import { edit, useEdits, useNames, type TabProps } from './solution';

function Fields({ solution, form }: TabProps & { form: string }): ReactNode {
  // The empty name stands for a new field.
  const [editing, setEditing] = useState<string>();
  const edits = useEdits(solution);
  return (
    <Loaded query={useRead('form_show', { solution: solution.name, form })}>
      {({ fields, object }) => {
        const common = { solution, form, object, onClose: () => setEditing(undefined) };
        return (
          <>
            <ItemList
              items={fields.map((field) => ({
                ...field,
                about: [field.about, field.section && `in ${field.section}`].filter(Boolean).join('; '),
              }))}
              onEdit={setEditing}
              onMove={(field, before) => edits.mutate([edit('form_field_move', { form, field, before })])}
              onRemove={(field) => edits.mutate([edit('form_field_remove', { form, field })])}
            />
            <Group>
              <Button variant="default" onClick={() => setEditing('')}>
                Add a field
              </Button>
            </Group>
            {editing === '' && <FieldDialog {...common} properties={{ type: 'text' }} />}
            {editing && <StoredFieldDialog {...common} field={editing} />}
          </>
        );
      }}
    </Loaded>
  );
}

export function FormsTab({ solution }: TabProps): ReactNode {
  const forms = useNames(solution, 'form');
  const [chosen, choose] = useState<string>();
  const form = forms.find((name) => name === chosen) ?? forms[0];
  if (form === undefined)
    return <Empty title="No forms" hint="Generate screens for an object on the map, or ask a connected agent." />;
  return (
    <Stack>
      <NativeSelect label="Form" maw={300} data={forms} value={form} onChange={(event) => choose(event.target.value)} />
      <Fields key={form} solution={solution} form={form} />
    </Stack>
  );
}

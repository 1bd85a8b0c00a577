import { Button, Group, NativeSelect, Stack, Switch, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Loaded } from '../parts/loaded';
import { ComponentDialog } from './component-dialog';
import { Dialog } from './dialog';
import { ItemList } from './item-list';
import { edit, useEdits, useNames, useObjects, type TabProps } from './solution';

type ScreenMap = Output<'screenflow_map'>;
type Screen = ScreenMap['items'][number];

function ScreenDialog({
  solution,
  screen,
  onClose,
}: TabProps & { screen?: Screen; onClose: (saved?: string) => void }): ReactNode {
  const edits = useEdits(solution);
  const objects = useObjects().map(({ name }) => name);
  const [object, setObject] = useState(screen?.object ?? '');
  const save = (of: (name: string) => string): void => {
    const name = of('name');
    const renaming = screen && screen.name !== name ? [edit('screen_rename', { screen: screen.name, name })] : [];
    edits.mutate([...renaming, edit('screen_set', { screen: name, title: of('title'), object })], {
      onSuccess: () => onClose(name),
    });
  };
  return (
    <Dialog
      title={screen ? `The screen ${screen.name}` : 'New screen'}
      busy={edits.isPending}
      onSubmit={save}
      onClose={() => onClose()}
    >
      <TextInput name="name" label="Name" required data-autofocus defaultValue={screen?.name} />
      <TextInput name="title" label="Title" defaultValue={screen?.label} />
      <NativeSelect
        label="About one record of"
        data={['', ...objects]}
        value={object}
        onChange={({ target }) => setObject(target.value)}
      />
    </Dialog>
  );
}

function Components({
  solution,
  screen,
  drawer,
  onEdit,
}: TabProps & { screen: Screen; drawer: ScreenMap['drawer']; onEdit: () => void }): ReactNode {
  // The empty name stands for a new component.
  const [editing, setEditing] = useState<string>();
  const edits = useEdits(solution);
  const { name, components } = screen;
  const others = drawer.filter((item) => item.screen !== name);
  const listed = others.length < drawer.length;
  const unlist = edit('drawer_set', { items: others });
  return (
    <>
      <ItemList
        items={components.map((of) => ({
          name: of.name,
          label: of.name,
          about: [of.type, of.about].filter(Boolean).join('; '),
        }))}
        onEdit={setEditing}
        onMove={(component, before) =>
          edits.mutate([edit('screen_component_set', { screen: name, component, before })])
        }
        onRemove={(component) =>
          edits.mutate([edit('screen_component_set', { screen: name, component, remove: true })])
        }
      />
      <Group gap="xs">
        <Button variant="default" onClick={() => setEditing('')}>
          Add a component
        </Button>
        <Button variant="default" onClick={onEdit}>
          Name and title
        </Button>
        <Switch
          label="In the navigation"
          ml="xs"
          mr="auto"
          checked={listed}
          onChange={() =>
            edits.mutate([listed ? unlist : edit('drawer_set', { items: [...drawer, { screen: name }] })])
          }
        />
        <ConfirmButton
          label="Remove the screen"
          question={`${name} will be gone from the next version.`}
          onConfirm={() => edits.mutate([unlist, edit('screen_remove', { screen: name })])}
        />
      </Group>
      {editing !== undefined && (
        <ComponentDialog
          solution={solution}
          screen={name}
          old={components.find((of) => of.name === editing)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

export function ScreensTab({ solution }: TabProps): ReactNode {
  const screens = useNames(solution, 'screen');
  const [chosen, choose] = useState<string>();
  const [dialog, setDialog] = useState<{ screen?: Screen }>();
  const name = screens.find((other) => other === chosen) ?? screens[0];
  const map = useRead('screenflow_map', { solution: solution.name, keyword: name, per_page: 100 });
  const close = (saved?: string): void => {
    setDialog(undefined);
    choose(saved ?? chosen);
  };
  return (
    <Stack>
      <Group align="flex-end" justify="space-between">
        <NativeSelect
          label="Screen"
          flex="0 1 300px"
          data={screens}
          value={name}
          onChange={(event) => choose(event.target.value)}
        />
        <Button onClick={() => setDialog({})}>New screen</Button>
      </Group>
      <Loaded query={map}>
        {({ items, drawer }) =>
          items
            .filter((screen) => screen.name === name)
            .map((screen) => (
              <Components key={screen.name} {...{ solution, screen, drawer }} onEdit={() => setDialog({ screen })} />
            ))
        }
      </Loaded>
      {dialog && <ScreenDialog solution={solution} screen={dialog.screen} onClose={close} />}
    </Stack>
  );
}

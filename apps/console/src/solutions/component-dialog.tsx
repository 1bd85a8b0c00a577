import { NativeSelect, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { Dialog } from './dialog';
import { useEdits, useNames, type Kind, type TabProps } from './solution';

type Component = Output<'screenflow_map'>['items'][number]['components'][number];

/** An option's parameter and label, and what it is chosen from: a list, or the parts of a kind. */
type Option = readonly [name: string, label: string, from?: Kind | readonly string[]];

const TITLE: Option = ['title', 'Title'];
const FRAME: readonly Option[] = [TITLE, ['width', 'Width', ['full', 'two_thirds', 'half', 'third', 'quarter']]];
const LINK: Option = ['link', "Reference to the screen's record"];
const FIGURE: readonly Option[] = [
  ['grid', 'Grid', 'grid'],
  ['function', 'Function', ['count', 'count_distinct', 'sum', 'avg', 'min', 'max']],
  ['dimension', 'Of the dimension'],
  LINK,
];

const OPTIONS: Record<Component['type'], readonly Option[]> = {
  text: FRAME,
  grid_view: [...FRAME, ['view', 'Grid view', 'view'], LINK],
  form: [...FRAME, ['form', 'Form', 'form']],
  detail: FRAME,
  metric: [...FRAME, ...FIGURE],
  chart: [...FRAME, ...FIGURE, ['group_by', 'Grouped by'], ['chart', 'Kind', ['bar', 'line', 'donut']]],
  button: [TITLE, ['action', 'Action', 'action'], ['opens', 'Or the screen to open', 'screen']],
};

const TYPES = Object.keys(OPTIONS) as Component['type'][];

function PartSelect({ solution, kind, ...field }: TabProps & { kind: Kind; name: string; label: string }): ReactNode {
  return <NativeSelect {...field} data={['', ...useNames(solution, kind)]} />;
}

export function ComponentDialog({
  solution,
  screen,
  old,
  onClose,
}: TabProps & { screen: string; old?: Component; onClose: () => void }): ReactNode {
  const edits = useEdits(solution, onClose);
  const [type, setType] = useState(old?.type ?? 'text');
  const save = (of: (name: string) => string): void => {
    const given = [...OPTIONS[type].map(([name]) => name), 'text'].flatMap((name) =>
      of(name) === '' ? [] : [[name, of(name)] as const],
    );
    edits.mutate([
      {
        tool: 'screen_component_set',
        params: { screen, component: old?.name ?? of('name'), type, ...Object.fromEntries(given) },
      },
    ]);
  };
  return (
    <Dialog
      title={old ? `The component ${old.name}` : 'Add a component'}
      busy={edits.isPending}
      onSubmit={save}
      onClose={onClose}
    >
      {old && (
        <Text size="sm" c="dimmed" className="value">
          What you leave empty stays as it is{old.about && `: ${old.about}`}.
        </Text>
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        {!old && <TextInput name="name" label="Name" required data-autofocus />}
        {!old && (
          <NativeSelect
            label="Type"
            data={TYPES}
            value={type}
            onChange={({ target }) => setType(TYPES[target.selectedIndex] ?? type)}
          />
        )}
        {OPTIONS[type].map(([name, label, from]) =>
          typeof from === 'string' ? (
            <PartSelect key={name} {...{ solution, name, label }} kind={from} />
          ) : from ? (
            <NativeSelect key={name} {...{ name, label }} data={['', ...from]} />
          ) : (
            <TextInput key={name} {...{ name, label }} />
          ),
        )}
      </SimpleGrid>
      {type === 'text' && <Textarea name="text" label="Text" autosize minRows={3} />}
    </Dialog>
  );
}

import { Button, Card, Group, MultiSelect, NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import type { Solution, TabProps } from './solution';

const COLORS: readonly NonNullable<Solution['color']>[] = [
  'indigo',
  'blue',
  'cyan',
  'teal',
  'green',
  'orange',
  'red',
  'grape',
  'violet',
];

export function SettingsTab({
  solution: { name: solution, label = '', description = '', color = 'indigo', currency = 'USD', groups = [] },
}: TabProps): ReactNode {
  const navigate = useNavigate();
  const [settings, setSettings] = useState({ label, description, color, currency, groups });
  const known = useRead('group_search', { per_page: 100 }).data?.items.map(({ name }) => name) ?? [];
  const save = useChange('solution_set');
  const archive = useChange('solution_archive', () => void navigate('/solutions'));
  const change = (part: Partial<typeof settings>): void => setSettings({ ...settings, ...part });
  return (
    <Card
      component="form"
      p="lg"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ solution, ...settings });
      }}
    >
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          <TextInput label="Label" value={settings.label} onChange={({ target }) => change({ label: target.value })} />
          <NativeSelect
            label="Accent"
            data={COLORS}
            value={settings.color}
            onChange={({ target }) => change({ color: COLORS[target.selectedIndex] })}
          />
          <NativeSelect
            label="Currency"
            data={Intl.supportedValuesOf('currency')}
            value={settings.currency}
            onChange={({ target }) => change({ currency: target.value })}
          />
        </SimpleGrid>
        <TextInput
          label="What it is for"
          value={settings.description}
          onChange={({ target }) => change({ description: target.value })}
        />
        <MultiSelect
          label="Who may open it"
          placeholder={settings.groups.length === 0 ? 'Every member' : undefined}
          data={[...new Set([...known, ...groups])]}
          value={settings.groups}
          onChange={(chosen) => change({ groups: chosen })}
        />
        <Group mt="xs">
          <Button type="submit" loading={save.isPending}>
            Save
          </Button>
          <Text size="sm" c="dimmed" mr="auto">
            {save.isSuccess && 'Saved. '}People get it with the next publish.
          </Text>
          <ConfirmButton
            label="Archive"
            question="It will be unpublished and hidden. Its records stay."
            onConfirm={() => archive.mutate({ solution })}
          />
        </Group>
      </Stack>
    </Card>
  );
}

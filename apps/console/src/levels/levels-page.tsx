import { Badge, Card, Group, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { useHasRole } from '../session/session';

type Tool = Output<'tool_search'>['items'][number];
type Level = Input<'tool_level_set'>['level'];

const LEVELS: readonly Level[] = ['allow', 'ask', 'deny'];
const LOOKS: Record<Level, { label: string; color: string }> = {
  allow: { label: 'Allow', color: 'teal.9' },
  ask: { label: 'Ask', color: 'orange.9' },
  deny: { label: 'Deny', color: 'red.9' },
};

function LevelControl({ tool: { name, level, levels = [...LEVELS] } }: { tool: Tool }): ReactNode {
  const owner = useHasRole('owner');
  const set = useChange('tool_level_set');
  if (level === 'none') return <Badge color="gray">People only</Badge>;
  if (!owner) return <Badge color={LOOKS[level].color}>{LOOKS[level].label}</Badge>;
  const shown = set.isPending ? set.variables.level : level;
  return (
    <SegmentedControl
      aria-label={`Level of ${name}`}
      size="xs"
      color={LOOKS[shown].color}
      value={shown}
      onChange={(chosen) => set.mutate({ tool: name, level: chosen })}
      data={LEVELS.map((value) => ({ value, label: LOOKS[value].label, disabled: !levels.includes(value) }))}
    />
  );
}

function Family({ name, tools }: { name: string; tools: readonly Tool[] }): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={2} size="h5" tt="capitalize">
        {name}
      </Title>
      <Card>
        {tools.map((tool) => (
          <Card.Section key={tool.name} withBorder inheritPadding py="xs">
            <Group justify="space-between" gap="xs">
              <Stack gap={0} flex="1 1 260px">
                <Group gap="xs">
                  <Text ff="monospace" size="sm" fw={600}>
                    {tool.name}
                  </Text>
                  <Badge size="sm" color={tool.effect === 'read' ? 'gray' : 'indigo'}>
                    {tool.effect}
                  </Badge>
                </Group>
                <Text c="dimmed" size="sm">
                  {tool.summary}
                </Text>
              </Stack>
              <LevelControl tool={tool} />
            </Group>
          </Card.Section>
        ))}
      </Card>
    </Stack>
  );
}

export function LevelsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find a tool');
  const tools = useRead('tool_search', { ...params, per_page: 100 });
  return (
    <Page
      title="Tool levels"
      intro="Allow runs at once, Ask waits for a person, Deny hides the tool. Levels bind every agent here."
      actions={box}
    >
      <Loaded query={tools}>
        {(page) => (
          <>
            {page.total_count === 0 && <Empty title="No tool matches" />}
            {[...new Set(page.items.map(({ family }) => family))].map((name) => (
              <Family key={name} name={name} tools={page.items.filter(({ family }) => family === name)} />
            ))}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

import { Badge, Card, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useChange } from '../api/hooks';
import { useHasRole } from '../session/session';

export type Tool = Output<'tool_search'>['items'][number];
type Level = Input<'tool_level_set'>['level'];

export const LEVELS: readonly Level[] = ['allow', 'ask', 'deny'];
export const LOOKS: Record<Level, { label: string; color: string }> = {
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

export function ToolLevels({ tools }: { tools: readonly Tool[] }): ReactNode {
  return (
    <Card>
      {tools.map((tool) => (
        <Card.Section key={tool.name} withBorder inheritPadding py="xs">
          <Group justify="space-between" gap="xs">
            <Stack gap={0} flex="1 1 260px">
              <Group gap="xs">
                <Text ff="monospace" size="sm" fw={600} className="value">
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
  );
}

import { Button, Group, Menu, Stack, Title } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { LEVELS, LOOKS, ToolLevels } from '../levels/tool-levels';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { useHasRole } from '../session/session';

function SetAll({ connection, effect }: { connection: string; effect: 'read' | 'execute' }): ReactNode {
  const set = useChange('tool_level_set', ({ changed }) =>
    notifications.show({ message: `Levels changed: ${changed.length.toLocaleString()}.` }),
  );
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" loading={set.isPending} rightSection={<ChevronDown size={14} />}>
          {effect === 'read' ? 'All reads' : 'All writes'}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {LEVELS.map((level) => (
          <Menu.Item key={level} onClick={() => set.mutate({ tool: '*', connection, effect, level })}>
            {LOOKS[level].label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function Operations({ connection }: { connection: string }): ReactNode {
  const { params, setPage, box } = useSearching('Find an operation');
  const tools = useRead('tool_search', { ...params, connection, per_page: 50 });
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={2} size="h4">
          Operations
        </Title>
        <Group gap="xs">
          {box}
          {useHasRole('owner') &&
            (['read', 'execute'] as const).map((effect) => (
              <SetAll key={effect} connection={connection} effect={effect} />
            ))}
        </Group>
      </Group>
      <Loaded query={tools}>
        {(page) => (
          <>
            {page.total_count === 0 ? <Empty title="No operations" /> : <ToolLevels tools={page.items} />}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

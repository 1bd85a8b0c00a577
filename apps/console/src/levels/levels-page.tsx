import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { ToolLevels, type Tool } from './tool-levels';

function Family({ name, tools }: { name: string; tools: readonly Tool[] }): ReactNode {
  return (
    <Stack gap="xs">
      <Title order={2} size="h5" tt="capitalize">
        {name}
      </Title>
      <ToolLevels tools={tools} />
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

import { Card, Code, Grid, NavLink, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { useBranchChoice, type TabProps } from './branch-choice';

export function CodeTab({ app }: TabProps): ReactNode {
  const [branch = 'main', choice] = useBranchChoice('main', app.branches);
  const { params, setPage, box } = useSearching('Search the code');
  const [path, setPath] = useState('README.md');
  const files = useRead('app_code_search', { app: app.name, branch, ...params, per_page: 100 });
  const file = useRead('app_file_read', { app: app.name, branch, path });
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Stack gap="xs">
          {choice}
          {box}
          <Loaded query={files}>
            {(found) => (
              <>
                <Card p={0} display="block" mah={{ base: 200, md: '70vh' }} style={{ overflowY: 'auto' }}>
                  {found.items.map((item) => (
                    <NavLink
                      key={`${item.path} ${item.line ?? ''}`}
                      component="button"
                      py={4}
                      label={item.line === undefined ? item.path : `${item.path}:${item.line}`}
                      description={item.text}
                      active={item.path === path}
                      onClick={() => setPath(item.path)}
                    />
                  ))}
                </Card>
                <Pager of={found} onChange={setPage} />
              </>
            )}
          </Loaded>
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <Loaded query={file}>
          {({ content, encoding }) =>
            encoding === 'utf8' ? <Code block>{content}</Code> : <Text>It is not text.</Text>
          }
        </Loaded>
      </Grid.Col>
    </Grid>
  );
}

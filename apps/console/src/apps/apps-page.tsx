import { Anchor, Badge, Button, Card, Group, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { useSession } from '../session/session';
import { SiteLink } from './code-view';

export function AppsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find an app');
  const apps = useRead('app_search', { ...params, per_page: 60 });
  const builds = !['viewer', 'member'].includes(useSession().workspace.role);
  return (
    <Page
      title="Apps"
      intro="What has been built in this workspace."
      actions={
        <Group gap="xs">
          {box}
          <Button component={Link} to="/apps/-/directory" variant="default">
            Directory
          </Button>
        </Group>
      }
    >
      <Loaded query={apps}>
        {(page) => (
          <>
            {page.total_count === 0 && <Empty title="No apps" hint="Ask a connected agent to build one." />}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {page.items.map(({ name, url, access }) => (
                <Card key={name}>
                  <Group justify="space-between" wrap="nowrap">
                    <Anchor component={Link} to={builds ? `/apps/${encodeURIComponent(name)}` : url} fw={600} truncate>
                      {name}
                    </Anchor>
                    <Badge color={access === 'public' ? 'orange' : 'gray'}>{access}</Badge>
                  </Group>
                  <SiteLink url={url} />
                </Card>
              ))}
            </SimpleGrid>
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

import { Card, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';

export function ObjectsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find an object');
  const objects = useRead('object_search', { ...params, per_page: 60 });
  return (
    <Page title="Objects" intro="The tables of this workspace that you may reach." actions={box}>
      <Loaded query={objects}>
        {(page) => (
          <>
            {page.total_count === 0 && (
              <Empty title="No objects" hint="Ask a connected agent to create one, or an admin for access." />
            )}
            <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
              {page.items.map(({ name, description, dimensions }) => (
                <Card key={name} component={Link} to={`/objects/${encodeURIComponent(name)}`}>
                  <Text fw={600} truncate>
                    {name}
                  </Text>
                  {description !== null && (
                    <Text size="sm" lineClamp={2}>
                      {description}
                    </Text>
                  )}
                  <Text size="sm" c="dimmed" lineClamp={2}>
                    {dimensions.join(', ')}
                  </Text>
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

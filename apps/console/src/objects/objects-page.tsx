import { Button, Card, Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { useHasRole } from '../session/session';
import { pathOf } from './object';

export function ObjectsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find an object');
  const objects = useRead('object_search', { ...params, per_page: 60 });
  const imports = useHasRole('member');
  const actions = (
    <Group gap="xs">
      {box}
      {imports && (
        <Button component={Link} to="/import" variant="default">
          Import
        </Button>
      )}
    </Group>
  );
  return (
    <Page title="Objects" intro="The tables of this workspace that you may reach." actions={actions}>
      <Loaded query={objects}>
        {(page) => (
          <>
            {page.total_count === 0 && (
              <Empty title="No objects" hint="Ask a connected agent to create one, or an admin for access." />
            )}
            <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
              {page.items.map(({ name, label, description, dimensions }) => (
                <Card key={name} component={Link} to={pathOf(name)}>
                  <Text fw={600} truncate>
                    {label ?? name}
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

import { Badge, Button, Card, Group, SimpleGrid, Text, TextInput, ThemeIcon } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { useHasRole } from '../session/session';
import { Dialog } from './dialog';
import { pathOf } from './solution';

function SolutionCard({ solution }: { solution: Output<'solution_search'>['items'][number] }): ReactNode {
  const { name, label = name, description, color, environments } = solution;
  const builds = useHasRole('builder');
  const url = environments.find((environment) => environment.name === 'production')?.url;
  return (
    <Card component="article" aria-label={label}>
      <Group gap="sm" wrap="nowrap">
        <ThemeIcon size={36} color={color} fw={700} aria-hidden>
          {Array.from(label)[0]?.toUpperCase()}
        </ThemeIcon>
        <Text fw={600} truncate>
          {label}
        </Text>
        {!url && (
          <Badge color="gray" ml="auto">
            Not published
          </Badge>
        )}
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2} my="xs">
        {description}
      </Text>
      <Group gap="xs" mt="auto">
        {url && (
          <Button component={Link} to={new URL(url).pathname} size="xs">
            Open
          </Button>
        )}
        {builds && (
          <Button component={Link} to={pathOf(name)} size="xs" variant="default">
            Design
          </Button>
        )}
      </Group>
    </Card>
  );
}

export function SolutionsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find a solution');
  const solutions = useRead('solution_search', { ...params, per_page: 60 });
  const builds = useHasRole('builder');
  const navigate = useNavigate();
  const [creating, creation] = useDisclosure();
  const create = useChange('solution_create', ({ name }) => void navigate(pathOf(name)));
  const actions = (
    <Group gap="xs">
      {box}
      {builds && <Button onClick={creation.open}>New solution</Button>}
    </Group>
  );
  return (
    <Page title="Solutions" intro="Screens, forms and workflows on top of this workspace's objects." actions={actions}>
      <Loaded query={solutions}>
        {(page) => (
          <>
            {page.total_count === 0 && (
              <Empty title="No solutions" hint="Ask a connected agent to build one, or an admin for access." />
            )}
            <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
              {page.items.map((solution) => (
                <SolutionCard key={solution.name} solution={solution} />
              ))}
            </SimpleGrid>
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
      {creating && (
        <Dialog
          title="New solution"
          busy={create.isPending}
          onClose={creation.close}
          onSubmit={(of) => create.mutate({ name: of('name'), description: of('description') })}
        >
          <TextInput name="name" label="Name" required data-autofocus />
          <TextInput name="description" label="What it is for" />
        </Dialog>
      )}
    </Page>
  );
}

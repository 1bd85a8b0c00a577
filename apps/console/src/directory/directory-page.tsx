import { Button, Card, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { FormDialog } from '../session/form';
import { useHasRole, useSession } from '../session/session';
import { Needs, type ListedApp } from './needs';

function ListedCard({ listed }: { listed: ListedApp }): ReactNode {
  const navigate = useNavigate();
  const [opened, dialog] = useDisclosure();
  const install = useChange(
    'app_install',
    ({ name }) => void navigate(`/apps/${encodeURIComponent(name)}?tab=Settings`),
  );
  return (
    <Card>
      <Stack gap={6}>
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <div className="value">
            <Text fw={600}>{listed.name}</Text>
            <Text size="xs" c="dimmed">
              by {listed.publisher}
            </Text>
          </div>
          {useHasRole('builder') && (
            <Button size="compact-sm" variant="light" flex="none" onClick={dialog.open}>
              Install
            </Button>
          )}
        </Group>
        <Text size="sm" className="value">
          {listed.description}
        </Text>
        <Needs of={listed} />
      </Stack>
      <FormDialog
        {...{
          title: `Install ${listed.name}`,
          action: 'Install',
          busy: install.isPending,
          opened,
          onClose: dialog.close,
        }}
        onSubmit={(fields) => install.mutate({ listing: listed.id, name: fields.text('name') })}
      >
        <Text size="sm">It starts private, with an empty database and no settings. You answer its held calls.</Text>
        <Needs of={listed} />
        <TextInput name="name" label="Its name here" defaultValue={listed.name} required />
      </FormDialog>
    </Card>
  );
}

export function DirectoryPage(): ReactNode {
  const { params, setPage, box } = useSearching('Search the directory');
  const { operator } = useSession().account;
  return (
    <Page
      title="Directory"
      intro="Apps that workspaces have published, and an operator has reviewed."
      actions={
        <Group gap="xs">
          {box}
          {operator && (
            <Button component={Link} to="/apps/-/reviews" variant="default">
              Reviews
            </Button>
          )}
        </Group>
      }
    >
      <Loaded query={useRead('app_public_search', params)}>
        {(found) => (
          <>
            {found.total_count === 0 && <Empty title="No listed apps" hint="A builder publishes one from its page." />}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {found.items.map((listed) => (
                <ListedCard key={listed.id} listed={listed} />
              ))}
            </SimpleGrid>
            <Pager of={found} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

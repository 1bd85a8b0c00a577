import { Anchor, Badge, Button, Card, Code, Group, SimpleGrid, Stack, Text, TextInput, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Dialog } from './dialog';
import type { Solution, TabProps } from './solution';

type Environment = Solution['environments'][number];

const ABOUT: Record<Environment['name'], readonly [title: string, text: string]> = {
  current: ['Current', 'The latest version, for builders. Writes are only dry-run.'],
  testing: ['Testing', 'For people to try. Writes are only dry-run.'],
  production: ['Production', 'What people work in.'],
};

function Variables({ solution, environment }: { solution: string; environment: Environment['name'] }): ReactNode {
  const variables = useRead('variable_search', { solution, environment, per_page: 100 }).data?.items ?? [];
  const [editing, setEditing] = useState<{ name?: string; value?: string }>();
  const close = (): void => setEditing(undefined);
  const save = useChange(editing?.name === undefined ? 'variable_create' : 'variable_set', close);
  const archive = useChange('variable_archive', close);
  return (
    <Stack gap={4} align="flex-start">
      {variables.map(({ name, value }) => (
        <Anchor
          key={name}
          component="button"
          c="inherit"
          maw="100%"
          truncate
          onClick={() => setEditing({ name, value })}
        >
          <Code>
            {name} = {value}
          </Code>
        </Anchor>
      ))}
      <Anchor component="button" size="sm" onClick={() => setEditing({})}>
        Add a variable
      </Anchor>
      {editing && (
        <Dialog
          title={`A variable in ${environment}`}
          busy={save.isPending}
          onClose={close}
          onSubmit={(of) => save.mutate({ solution, environment, name: of('name'), value: of('value') })}
        >
          <TextInput
            name="name"
            label="Name"
            required
            defaultValue={editing.name}
            readOnly={editing.name !== undefined}
          />
          <TextInput
            name="value"
            label="Value"
            description="It is no secret, and takes effect at the next publish."
            defaultValue={editing.value}
          />
          {editing.name !== undefined && (
            <Group>
              <ConfirmButton
                label="Remove it"
                question="It will be gone from the next publish on."
                onConfirm={() => archive.mutate({ solution, environment, name: editing.name ?? '' })}
              />
            </Group>
          )}
        </Dialog>
      )}
    </Stack>
  );
}

export function EnvironmentsTab({ solution: { name: solution, version: latest, environments } }: TabProps): ReactNode {
  const publish = useChange('solution_publish');
  const unpublish = useChange('solution_unpublish');
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }}>
      {environments.map(({ name, version, url }) => (
        <Card key={name} component="section" aria-label={ABOUT[name][0]}>
          <Stack gap="sm" h="100%">
            <Group justify="space-between">
              <Title order={2} size="h5">
                {ABOUT[name][0]}
              </Title>
              <Badge color={version === null ? 'gray' : version === latest ? 'teal' : 'orange'}>
                {version === null ? 'Not published' : `Version ${version}`}
              </Badge>
            </Group>
            <Text size="sm" c="dimmed" mih={{ sm: 42 }}>
              {ABOUT[name][1]}
            </Text>
            <Variables solution={solution} environment={name} />
            <Group gap={6} mt="auto">
              {name !== 'current' && (
                <Button
                  size="compact-sm"
                  variant={version === latest ? 'default' : 'filled'}
                  disabled={publish.isPending}
                  onClick={() => publish.mutate({ solution, to: name })}
                >
                  Publish
                </Button>
              )}
              {url !== null && (
                <Button size="compact-sm" variant="default" component={Link} to={new URL(url).pathname}>
                  Open
                </Button>
              )}
              {name === 'production' && url !== null && (
                <ConfirmButton
                  label="Unpublish"
                  question="People will no longer be able to open it."
                  onConfirm={() => unpublish.mutate({ solution })}
                />
              )}
            </Group>
          </Stack>
        </Card>
      ))}
    </SimpleGrid>
  );
}

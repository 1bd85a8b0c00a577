import {
  Alert,
  Button,
  Card,
  Drawer,
  MultiSelect,
  Pagination,
  SimpleGrid,
  Stack,
  Text,
  Title,
  UnstyledButton,
  Group,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { FieldChanges } from '../parts/diff';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Dialog } from './dialog';
import { edit, useEdits, useObjects, type Kind, type TabProps } from './solution';

const KINDS: readonly (readonly [Kind, string])[] = [
  ['screen', 'Screens'],
  ['action', 'Actions'],
  ['form', 'Forms'],
  ['workflow', 'Workflows'],
  ['grid', 'Grids'],
  ['view', 'Grid views'],
];

interface Chosen {
  readonly kind: Kind;
  readonly name: string;
}

function Outline({ solution, kind, name }: TabProps & Chosen): ReactNode {
  return (
    <Loaded query={useRead('solution_map', { solution: solution.name, kind, name })}>
      {(map) => {
        const lines = Object.entries(map[`${kind}s`][0]?.outline ?? {});
        return (
          <FieldChanges action="create" fields={lines.map(([line, after]) => ({ name: line, before: null, after }))} />
        );
      }}
    </Loaded>
  );
}

function Generate({ solution }: TabProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const edits = useEdits(solution, close);
  const objects = useObjects().map(({ name }) => name);
  return (
    <>
      <Button variant="default" onClick={open}>
        Generate screens
      </Button>
      {opened && (
        <Dialog
          title="Generate screens"
          busy={edits.isPending}
          onClose={close}
          onSubmit={(of) =>
            edits.mutate([edit('screenflow_generate', { objects: of('objects').split(',').filter(Boolean) })])
          }
        >
          <MultiSelect
            name="objects"
            label="Objects"
            description="Each gets a list, a detail and a form. What exists stays."
            data={objects}
            searchable
          />
        </Dialog>
      )}
    </>
  );
}

export function MapTab({ solution }: TabProps): ReactNode {
  const [page, setPage] = useState(1);
  const [chosen, choose] = useState<Chosen>();
  return (
    <Loaded query={useRead('solution_map', { solution: solution.name, page })}>
      {(map) => {
        const kinds = KINDS.filter(([kind]) => map[`${kind}s`].length > 0);
        if (kinds.length === 0) {
          return (
            <Empty title="This solution is empty" hint="Ask a connected agent to build it, or start from your objects.">
              <Generate solution={solution} />
            </Empty>
          );
        }
        return (
          <Stack>
            {map.problems.map((problem) => (
              <Alert key={problem} color="orange" py="xs">
                {problem}
              </Alert>
            ))}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {kinds.map(([kind, title]) => (
                <Card key={kind} component="section" aria-label={title}>
                  <Title order={2} size="h5">
                    {title}
                  </Title>
                  {map[`${kind}s`].map(({ name, about }) => (
                    <UnstyledButton key={name} mt="xs" onClick={() => choose({ kind, name })}>
                      <Text size="sm" fw={500} c="var(--mantine-color-anchor)">
                        {name}
                      </Text>
                      <Text size="xs" c="dimmed" lineClamp={2}>
                        {about}
                      </Text>
                    </UnstyledButton>
                  ))}
                </Card>
              ))}
            </SimpleGrid>
            <Group justify="space-between">
              <Generate solution={solution} />
              <Pagination size="sm" total={map.pages} value={page} onChange={setPage} hideWithOnePage />
            </Group>
            <Drawer
              opened={chosen !== undefined}
              onClose={() => choose(undefined)}
              position="right"
              size="lg"
              title={chosen && `The ${chosen.kind} ${chosen.name}`}
            >
              {chosen && <Outline solution={solution} {...chosen} />}
            </Drawer>
          </Stack>
        );
      }}
    </Loaded>
  );
}

import { Group, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useBranchChoice, type TabProps } from '../apps/branch-choice';
import { Models } from './models';
import { Namespaces } from './namespaces';

/** An app's models, namespaces and pages, as the code of a branch declares them. */
export function StructureTab({ app }: TabProps): ReactNode {
  const [branch = 'main', choice] = useBranchChoice('main', app.branches);
  const url = branch === 'main' ? app.url : app.branches.find(({ name }) => name === branch)?.preview_url;
  const on = { app: app.name, branch, per_page: 100 };
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={2} size="h4">
          Models
        </Title>
        {choice}
      </Group>
      <Models on={on} />
      <Title order={2} size="h4" mt="sm">
        Namespaces and their pages
      </Title>
      <Namespaces on={on} url={url} />
    </Stack>
  );
}

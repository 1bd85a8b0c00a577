import { Badge, Button, Card, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import type { TabProps } from './branch-choice';
import { Commit, Patch, SiteLink } from './code-view';

function Changes({ app, branch }: { app: string; branch: string }): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useRead('app_code_search', { app, branch, changed: true, page })}>
      {(found) => (
        <Stack mt="sm">
          {found.total_count === 0 && <Text size="sm">It has changed nothing yet.</Text>}
          {found.items.map(({ path, patch = '' }) => (
            <div key={path}>
              <Text fw={600} size="sm">
                {path}
              </Text>
              <Patch patch={patch} />
            </div>
          ))}
          <Pager of={found} onChange={setPage} />
        </Stack>
      )}
    </Loaded>
  );
}

function BranchCard({ of }: { of: TabProps['app']['branches'][number] }): ReactNode {
  const on = { app: of.app, branch: of.name };
  const [showing, { toggle }] = useDisclosure();
  const [preview, promote, close] = [useChange('app_preview'), useChange('app_promote'), useChange('app_branch_close')];
  return (
    <Card>
      <Group gap="xs">
        <Text fw={600}>{of.name}</Text>
        <Commit id={of.commit} />
        {of.sandbox === 'busy' && <Badge>Running</Badge>}
        {of.preview_url !== null && of.preview_stale && <Badge color="yellow">Preview is older</Badge>}
        <Group gap="xs" ml="auto">
          <Button size="compact-sm" variant="subtle" onClick={toggle}>
            {showing ? 'Hide changes' : 'Show changes'}
          </Button>
          {of.preview_stale ? (
            <Button size="compact-sm" variant="subtle" loading={preview.isPending} onClick={() => preview.mutate(on)}>
              Build preview
            </Button>
          ) : (
            <ConfirmButton
              label="Promote"
              question={`The preview of ${of.name} becomes production, and its migrations run on production's data.`}
              onConfirm={() => promote.mutate(on)}
            />
          )}
          <ConfirmButton
            label="Close"
            question={`${of.name} ends without being promoted, and its preview's data is removed.`}
            onConfirm={() => close.mutate(on)}
          />
        </Group>
      </Group>
      {of.preview_url !== null && <SiteLink url={of.preview_url} />}
      {showing && <Changes {...on} />}
    </Card>
  );
}

export function BranchesTab({ app }: TabProps): ReactNode {
  return (
    <Stack>
      {app.branches.length === 0 && <Empty title="No open branches" hint="An agent opens one for each change." />}
      {app.branches.map((branch) => (
        <BranchCard key={branch.id} of={branch} />
      ))}
    </Stack>
  );
}

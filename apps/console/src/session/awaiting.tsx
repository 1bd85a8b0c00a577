import { Alert, Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import type { Account } from './session';
import { useOwn } from './use-own';

export const signOnPath = (slug: string): string => `/sso/${slug}?then=${encodeURIComponent(window.location.pathname)}`;

/** The workspaces that a person is one step away from: by accepting an invitation, or by signing on. */
export function Awaiting({ account, onEnter }: { account: Account; onEnter: (slug: string) => void }): ReactNode {
  const accept = useOwn(async (invitation: string) =>
    onEnter((await readTool('invitation_accept', { invitation })).workspace),
  );
  return (
    <>
      {account.invitations.map(({ id, invited_by, workspace_name, role }) => (
        <Alert key={id}>
          <Group justify="space-between">
            <Text size="sm">
              {invited_by} invites you to <bdi>{workspace_name}</bdi> as {role}.
            </Text>
            <Button size="compact-sm" loading={accept.isPending} onClick={() => accept.mutate(id)}>
              Join
            </Button>
          </Group>
        </Alert>
      ))}
      {account.awaiting_sign_on.map((slug) => (
        <Alert key={slug}>
          <Group justify="space-between">
            <Text size="sm">The workspace {slug} requires single sign-on.</Text>
            <Button size="compact-sm" component="a" href={signOnPath(slug)} onClick={() => onEnter(slug)}>
              Sign on
            </Button>
          </Group>
        </Alert>
      ))}
    </>
  );
}

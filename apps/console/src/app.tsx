import { Card, Container, Title } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readTool } from './api/client';
import { useLiveUpdates } from './api/hooks';
import { Loaded } from './parts/loaded';
import { NewWorkspace } from './session/new-workspace';
import { SessionContext } from './session/session';
import { Shell } from './shell';

export function App(): ReactNode {
  const whoami = useQuery({ queryKey: ['user_whoami'], queryFn: () => readTool('user_whoami', {}) });
  // Not synchronised between tabs: one tab must not move another's half-made change into a different workspace.
  const [chosen, switchTo] = useLocalStorage({
    key: 'workspace',
    defaultValue: '',
    sync: false,
    getInitialValueInEffect: false,
  });
  useLiveUpdates();

  return (
    <Loaded query={whoami}>
      {(me) => {
        const workspace = me.workspaces.find(({ slug }) => slug === chosen) ?? me.workspaces[0];
        return workspace ? (
          <SessionContext value={{ ...me, workspace, switchTo }}>
            <Shell key={workspace.slug} />
          </SessionContext>
        ) : (
          <Container size="xs" py="xl">
            <Card p="xl">
              <Title order={1} size="h3" mb="md">
                You are in no workspace yet
              </Title>
              <NewWorkspace onCreated={switchTo} />
            </Card>
          </Container>
        );
      }}
    </Loaded>
  );
}

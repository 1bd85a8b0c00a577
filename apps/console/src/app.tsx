import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, type ReactNode } from 'react';
import { useMatch } from 'react-router';
import { readTool } from './api/client';
import { useLiveUpdates } from './api/hooks';
import { ConsentPage } from './connect/consent-page';
import { Loaded } from './parts/loaded';
import { NoWorkspace, TermsGate } from './session/gates';
import { SessionContext } from './session/session';
import { Shell } from './shell';

const Runtime = lazy(() => import('./runtime/runtime'));

export function App(): ReactNode {
  const whoami = useQuery({
    queryKey: ['user_whoami'],
    queryFn: () => Promise.all([readTool('user_whoami', {}), readTool('user_show', {})]),
  });
  // Not synchronised between tabs: one tab must not move another's half-made change into a different workspace.
  const [chosen, switchTo] = useLocalStorage({
    key: 'workspace',
    defaultValue: '',
    sync: false,
    getInitialValueInEffect: false,
  });
  const consent = useMatch('/consent/:id')?.params.id;
  // A solution's address names its workspace, so that it can be sent to a colleague.
  const running = useMatch('/run/:workspace/*')?.params.workspace;
  useLiveUpdates();

  return (
    <Loaded query={whoami}>
      {([me, account]) => {
        const { workspaces } = me;
        const workspace =
          workspaces.find(({ slug }) => slug === (running ?? chosen)) ??
          workspaces.find(({ archived }) => !archived) ??
          workspaces[0];
        if (account.awaiting_terms !== null) return <TermsGate url={account.awaiting_terms} />;
        if (!workspace) return <NoWorkspace account={account} onEnter={switchTo} />;
        return (
          <SessionContext value={{ ...me, account, workspace, switchTo }}>
            <Suspense>
              {running !== undefined ? (
                <Runtime />
              ) : consent === undefined ? (
                <Shell key={workspace.slug} />
              ) : (
                <ConsentPage id={consent} />
              )}
            </Suspense>
          </SessionContext>
        );
      }}
    </Loaded>
  );
}

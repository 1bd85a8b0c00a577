import { Anchor, Button, Divider, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import { Awaiting } from './awaiting';
import { NewWorkspace } from './new-workspace';
import { signOut, type Account } from './session';
import { Standalone } from './standalone';
import { useOwn } from './use-own';

const SignOut = (): ReactNode => (
  <Anchor component="button" size="sm" c="dimmed" onClick={() => signOut(false)}>
    Sign out
  </Anchor>
);

export function TermsGate({ url }: { url: string }): ReactNode {
  const accept = useOwn(() => readTool('terms_accept', {}));
  return (
    <Standalone title="Terms of use">
      <Text size="sm">
        Read{' '}
        <Anchor href={url} target="_blank" rel="noreferrer" inherit>
          the terms of this server
        </Anchor>{' '}
        before you go on.
      </Text>
      <Button loading={accept.isPending} onClick={() => accept.mutate()}>
        I accept them
      </Button>
      <SignOut />
    </Standalone>
  );
}

export function NoWorkspace({ account, onEnter }: { account: Account; onEnter: (slug: string) => void }): ReactNode {
  const awaited = account.invitations.length + account.awaiting_sign_on.length > 0;
  return (
    <Standalone title={awaited ? 'Welcome' : 'You are in no workspace yet'}>
      <Awaiting account={account} onEnter={onEnter} />
      {account.owns_account && (
        <>
          {awaited && <Divider label="Or start your own" />}
          <NewWorkspace onCreated={onEnter} />
        </>
      )}
      <SignOut />
    </Standalone>
  );
}

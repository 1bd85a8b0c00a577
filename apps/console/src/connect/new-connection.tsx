import { Button, Card, Divider, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { Copyable } from './copyable';
import { asParams, FULL_SCOPE, within, type Scope } from './scope';
import { AskInClient, ScopePicker } from './scope-picker';
import { SNIPPETS } from './snippets';

export function NewConnection({ allowances, mayAsk }: { allowances: readonly Scope[]; mayAsk: boolean }): ReactNode {
  const [snippet, setSnippet] = useState(SNIPPETS[0]);
  const [wish, setWish] = useState(FULL_SCOPE);
  const [asks, setAsks] = useState(false);
  const [token, setToken] = useState<string>();
  const claim = useChange('grant_claim', (grant) => setToken(grant.token));
  if (!snippet) return null;
  const { origin } = window.location;
  const scope = within(wish, [allowances]);
  const most = {
    ...within({ ...scope, families: null }, [allowances]),
    effect: within(FULL_SCOPE, [allowances]).effect,
  };

  return (
    <Card p="lg">
      {token === undefined ? (
        <Stack gap="sm">
          <SegmentedControl
            aria-label="Client"
            size="xs"
            data={SNIPPETS.map(({ client }) => client)}
            value={snippet.client}
            onChange={(chosen) => setSnippet(SNIPPETS.find(({ client }) => client === chosen))}
          />
          {snippet.signIn && (
            <>
              <Text size="sm">
                {snippet.where} {snippet.signIn}
              </Text>
              <Copyable label="Settings for signing in" text={snippet.text(origin)} />
              <Divider label="Or use a token" labelPosition="left" mt="xs" />
            </>
          )}
          <ScopePicker value={scope} most={most} onChange={setWish} />
          {mayAsk && snippet.signIn && <AskInClient value={asks} onChange={setAsks} />}
          <Group>
            <Button
              variant="default"
              loading={claim.isPending}
              onClick={() => claim.mutate({ name: snippet.client, ...asParams(scope), asks_in_client: asks })}
            >
              Create connection
            </Button>
          </Group>
        </Stack>
      ) : (
        <Stack gap="sm">
          <Text size="sm">{snippet.where} The token is shown only this once.</Text>
          <Copyable label="Connection settings" text={snippet.text(origin, token)} />
          <Text size="sm" c="dimmed">
            Then try: “In Remit, create an invoice object with three sample invoices, then archive one.”
          </Text>
          <Group>
            <Button onClick={() => setToken(undefined)}>Done</Button>
          </Group>
        </Stack>
      )}
    </Card>
  );
}

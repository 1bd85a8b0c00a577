import { Button, Card, Code, CopyButton, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Input } from '../api/client';
import { useChange } from '../api/hooks';
import { SNIPPETS, type Snippet } from './snippets';

const SCOPES: readonly { value: NonNullable<Input<'grant_issue'>['effect']>; label: string }[] = [
  { value: 'execute', label: 'Read and change' },
  { value: 'propose', label: 'Read and propose' },
  { value: 'read', label: 'Only read' },
];

function Instructions({ snippet, token, onDone }: { snippet: Snippet; token: string; onDone: () => void }): ReactNode {
  const text = snippet.text(window.location.origin, token);
  return (
    <Stack gap="sm">
      <Title order={2} size="h4">
        Connect {snippet.client}
      </Title>
      <Text size="sm">{snippet.where} The token is shown only this once.</Text>
      <Code block className="value" aria-label="Connection settings">
        {text}
      </Code>
      <Group>
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <Button onClick={copy} leftSection={copied ? <Check size={15} /> : <Copy size={15} />}>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
        <Button variant="default" onClick={onDone}>
          Done
        </Button>
      </Group>
      <Text size="sm" c="dimmed">
        Then try: “In Remit, create an invoice object with three sample invoices, then archive one.”
      </Text>
    </Stack>
  );
}

export function NewConnection(): ReactNode {
  const [snippet, setSnippet] = useState(SNIPPETS[0]);
  const [scope, setScope] = useState(SCOPES[0]);
  const [token, setToken] = useState<string>();
  const issue = useChange('grant_issue', (grant) => setToken(grant.token));
  if (!snippet) return null;

  return (
    <Card p="lg">
      {token === undefined ? (
        <Group align="flex-end">
          <NativeSelect
            label="Client"
            data={SNIPPETS.map(({ client }) => client)}
            value={snippet.client}
            onChange={(event) => setSnippet(SNIPPETS[event.target.selectedIndex])}
          />
          <NativeSelect
            label="It may"
            data={SCOPES}
            value={scope?.value}
            onChange={(event) => setScope(SCOPES[event.target.selectedIndex])}
          />
          <Button
            loading={issue.isPending}
            onClick={() => issue.mutate({ name: snippet.client, effect: scope?.value })}
          >
            Create connection
          </Button>
        </Group>
      ) : (
        <Instructions snippet={snippet} token={token} onDone={() => setToken(undefined)} />
      )}
    </Card>
  );
}

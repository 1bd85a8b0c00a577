import { Alert, Button, Checkbox, Code, Group, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ApiError } from '../api/client';
import { Loaded } from '../parts/loaded';
import { Awaiting } from '../session/awaiting';
import { useSession } from '../session/session';
import { Standalone } from '../session/standalone';
import { asParams, FULL_SCOPE, within, type Effect, type Scope } from './scope';
import { AskInClient, ScopePicker } from './scope-picker';

interface Asked {
  readonly client: string;
  readonly publisher: string | null;
  readonly redirect_uri: string;
  readonly effect: Effect;
  readonly workspaces: readonly { slug: string; name: string; ask_in_client: boolean; allowances: Scope[] }[];
}

async function consent<Answer>(id: string, step: string, body?: object): Promise<Answer> {
  const response = await fetch(
    `/consent/${encodeURIComponent(id)}/${step}`,
    body && { method: 'POST', body: JSON.stringify(body) },
  );
  const answer: unknown = await response.json();
  if (!response.ok) throw new ApiError(answer as ConstructorParameters<typeof ApiError>[0]);
  return answer as Answer;
}

function destinationOf(uri: string): string {
  const { protocol, host } = new URL(uri);
  return protocol === 'https:' ? `the website ${host}` : 'a program on this computer';
}

function Question({ id, asked }: { id: string; asked: Asked }): ReactNode {
  const { person, account, switchTo } = useSession();
  const open = asked.workspaces.filter(({ allowances }) => allowances.length > 0);
  const [slugs, setSlugs] = useState(open.length === 1 ? open.map(({ slug }) => slug) : []);
  const [wish, setWish] = useState<Scope>({ ...FULL_SCOPE, effect: asked.effect });
  const [asks, setAsks] = useState(false);
  const answer = useMutation({
    mutationFn: ([step, body]: ['allow' | 'deny', object]) => consent<{ url: string }>(id, step, body),
    onSuccess: ({ url }) => window.location.assign(url),
  });
  const chosen = open.filter(({ slug }) => slugs.includes(slug));
  const allowances = chosen.map((workspace) => workspace.allowances);
  const scope = within(wish, allowances);
  const { effect } = within({ ...FULL_SCOPE, effect: asked.effect }, allowances);
  const most = { ...within({ ...scope, families: null }, allowances), effect };

  // A program's own scheme leaves the browser on this page.
  if (answer.isSuccess) return <Standalone title="Go back to your client">You can close this page.</Standalone>;
  return (
    <Standalone title={`Let ${asked.client} act for you?`}>
      <Text size="sm">
        It will act as {person.email}, within your role and each workspace's tool levels.{' '}
        {asked.publisher === null ? 'Nobody has checked its name.' : `It is published by ${asked.publisher}.`} Access
        goes to <b>{destinationOf(asked.redirect_uri)}</b>:
      </Text>
      <Code block className="value">
        {asked.redirect_uri}
      </Code>
      <Awaiting account={account} onEnter={switchTo} />
      <Checkbox.Group label="In these workspaces" value={slugs} onChange={setSlugs}>
        <Stack gap="xs" mt={6}>
          {asked.workspaces.map(({ slug, name, allowances: { length } }) => (
            <Checkbox
              key={slug}
              value={slug}
              label={name.toLowerCase() === slug ? name : `${name} (${slug})`}
              disabled={length === 0}
              description={length === 0 && 'Ask an admin to issue you a connection.'}
            />
          ))}
        </Stack>
      </Checkbox.Group>
      {open.length > 0 && <ScopePicker value={scope} most={most} onChange={setWish} />}
      {chosen.some(({ ask_in_client }) => ask_in_client) && <AskInClient value={asks} onChange={setAsks} />}
      {answer.error && <Alert color="red">{answer.error.message}</Alert>}
      <Group grow>
        <Button variant="default" disabled={answer.isPending} onClick={() => answer.mutate(['deny', {}])}>
          Deny
        </Button>
        <Button
          disabled={chosen.length === 0 || answer.isPending}
          onClick={() => answer.mutate(['allow', { ...asParams(scope), workspaces: slugs, asks_in_client: asks }])}
        >
          Allow
        </Button>
      </Group>
    </Standalone>
  );
}

export function ConsentPage({ id }: { id: string }): ReactNode {
  const asked = useQuery({ queryKey: ['consent', id], queryFn: () => consent<Asked>(id, 'request') });
  // Once it is answered the request is gone, and looking again must not replace the page.
  if (asked.data) return <Question id={id} asked={asked.data} />;
  return asked.error ? (
    <Standalone title="The client could not be connected">{asked.error.message}</Standalone>
  ) : (
    <Loaded query={asked}>{() => null}</Loaded>
  );
}

import { Alert, Button, Card, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { readTool } from '../api/client';
import { useChange } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { useSession } from '../session/session';

export function OwnAccount({ connection, linked }: { connection: string; linked: boolean }): ReactNode {
  const authorize = useChange('connection_authorize', ({ url }) => url && window.location.assign(url));
  return (
    <Card>
      <Group justify="space-between">
        <Text size="sm">
          {linked
            ? 'Your account is linked. Your agents act in it.'
            : 'This connection acts as each person. Link your own account to use it.'}
        </Text>
        <Button
          variant={linked ? 'default' : 'filled'}
          loading={authorize.isPending}
          onClick={() => authorize.mutate({ connection, unlink: linked })}
        >
          {linked ? 'Unlink' : 'Link my account'}
        </Button>
      </Group>
    </Card>
  );
}

/** Where a service sends the person back to. The state begins with the connection's name. */
export function LinkedAccountPage(): ReactNode {
  const [[query], { slug }] = [useSearchParams(), useSession().workspace];
  const [code, state] = [query.get('code'), query.get('state') ?? ''];
  const connection = state.split('.')[0] ?? '';
  const linking = useQuery({
    queryKey: ['linking', state],
    // The key keeps a second look from spending the code again.
    queryFn: () =>
      readTool(
        'connection_authorize',
        { connection, code: code ?? '', state, idempotency_key: state.slice(-100) },
        slug,
      ),
    enabled: code !== null,
    retry: false,
  });
  return (
    <Page title="Linking your account">
      {code === null ? (
        <Alert color="orange" title="Nothing was linked">
          You declined, or the service did not agree.
        </Alert>
      ) : (
        <Loaded query={linking}>{() => <Navigate to={`/connections/${connection}`} replace />}</Loaded>
      )}
    </Page>
  );
}

import { Anchor, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { StandingAlert } from '../billing/standing';
import { Page } from '../parts/page';
import { useHasRole, useSession } from '../session/session';
import { AgentsToday } from './agents-today';
import { Live } from './live';
import { Waiting } from './waiting';

const PARTS = { 'Waiting for you': <Waiting />, 'What agents did today': <AgentsToday />, Live: <Live /> };

export function HomePage(): ReactNode {
  const billing = useRead('billing_show', {}, useHasRole('admin')).data;
  return (
    <Page title={useSession().workspace.name}>
      {billing && (
        <StandingAlert billing={billing}>
          <Anchor component={Link} to="/billing" inherit>
            See the balance
          </Anchor>
        </StandingAlert>
      )}
      {Object.entries(PARTS).map(([title, part]) => (
        <Stack key={title} component="section" aria-label={title} gap="xs" mb="sm">
          <Title order={2} size="h4">
            {title}
          </Title>
          {part}
        </Stack>
      ))}
    </Page>
  );
}

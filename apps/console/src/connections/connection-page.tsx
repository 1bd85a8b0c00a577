import { Alert, Button, Card, Code, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { readTool, type Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { FieldChanges } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { useHasRole, useSession } from '../session/session';
import { HealthNote } from './health';
import { OwnAccount } from './linked-account';
import { Operations } from './operations';
import { AUTHS, KINDS, type Connection } from './setup';

const SHOWN_OMISSIONS = 100;

function Facts({ facts }: { facts: Record<string, string | undefined> }): ReactNode {
  const fields = Object.entries(facts).flatMap(([name, after]) => (after ? { name, before: null, after } : []));
  return <FieldChanges action="create" fields={fields} />;
}

function Refreshed({ report }: { report: Output<'connection_refresh'> }): ReactNode {
  const facts = {
    'New, at Deny': report.added.join(', '),
    'New version, at Deny': report.breaking.map(({ name, why }) => `${name} (${why})`).join(', '),
    Changed: report.changed.join(', '),
    Removed: report.removed.join(', '),
  };
  return (
    <Alert title={Object.values(facts).some(Boolean) ? 'Its description has changed' : 'Nothing has changed'}>
      <Facts facts={facts} />
    </Alert>
  );
}

function Details({ connection: shown }: { connection: Connection }): ReactNode {
  const [{ slug }, admin, navigate] = [useSession().workspace, useHasRole('admin'), useNavigate()];
  const { name: connection, kind, left_out } = shown;
  const test = useMutation({ mutationFn: () => readTool('connection_show', { connection, test: true }, slug) });
  const refresh = useChange('connection_refresh');
  const archive = useChange('connection_archive', () => void navigate('/connections'));
  const health = test.data?.health ?? shown.health;
  const actions = admin && (
    <Group gap="xs">
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        Test
      </Button>
      {kind !== 'app' && (
        <>
          {!shown.uploaded && (
            <Button variant="default" loading={refresh.isPending} onClick={() => refresh.mutate({ connection })}>
              Refresh
            </Button>
          )}
          <Button
            variant="default"
            component={Link}
            to={`/connect-service?with=${encodeURIComponent(JSON.stringify({ name: connection }))}`}
          >
            Change
          </Button>
          <ConfirmButton
            label="Archive"
            question={`The operations of ${connection} go out of use, and its secrets are erased.`}
            onConfirm={() => archive.mutate({ connection })}
          />
        </>
      )}
    </Group>
  );
  const facts = {
    Address: shown.base_url,
    Hosts: shown.hosts.join(', '),
    'Signs in with': kind === 'app' ? undefined : AUTHS[shown.auth.type].label,
    Description: shown.uploaded ? 'An uploaded file' : (shown.spec_url ?? 'Its own'),
    Version: shown.api_version,
    'Open to': kind === 'app' ? 'All members' : ['Builders and above', ...shown.groups].join(', '),
  };
  return (
    <Page title={connection} intro={KINDS[kind]} actions={actions}>
      {health && <HealthNote health={health} />}
      {refresh.data?.status === 'done' && <Refreshed report={refresh.data.data} />}
      {shown.linked !== undefined && <OwnAccount connection={connection} linked={shown.linked} />}
      <Card py="xs">
        <Facts facts={facts} />
      </Card>
      {left_out.length > 0 && (
        <details>
          <Text component="summary" size="sm">
            Left out, wholly or in part: {left_out.length.toLocaleString()}
          </Text>
          {left_out.slice(0, SHOWN_OMISSIONS).map(({ operation, reason }, index) => (
            <Text key={index} size="sm" mt={4} className="value">
              <Code>{operation}</Code> {reason}
            </Text>
          ))}
        </details>
      )}
      <Operations connection={connection} />
    </Page>
  );
}

export function ConnectionPage(): ReactNode {
  const connection = useRead('connection_show', { connection: useParams().name ?? '' });
  return <Loaded query={connection}>{(shown) => <Details key={shown.name} connection={shown} />}</Loaded>;
}

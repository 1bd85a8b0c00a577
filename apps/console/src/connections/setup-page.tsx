import { Alert, Anchor, Button, Card, Code, Group, MultiSelect, Stack, TagsInput, Text, Textarea } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { ApiError, readTool } from '../api/client';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { LinkedWorkspace } from '../parts/linked-workspace';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { allConfirmed, HostConfirmation } from '../secrets/host-confirmation';
import { SecretInput } from '../secrets/secret-input';
import { useSeal } from '../secrets/use-seal';
import { useHasRole, useSession } from '../session/session';
import { AuthFields } from './auth-fields';
import { HealthNote } from './health';
import { OwnAccount } from './linked-account';
import { ServiceFields } from './service-fields';
import { AUTHS, packed, paramsOf, setupOf, suggestionIn, type Connection, type Setup } from './setup';

/** The connection of this name, or null. */
function lookUp(connection: string, slug: string): Promise<Connection | null> {
  return readTool('connection_show', { connection }, slug).catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'not_found') return null;
    throw error;
  });
}

function SetupForm({ first, found }: { first: Setup; found: Connection | undefined }): ReactNode {
  const [{ slug }, seal, queries] = [useSession().workspace, useSeal(), useQueryClient()];
  const [setup, setSetup] = useState(first);
  const [stored, setStored] = useState(found);
  const [file, setFile] = useState<File | null>(null);
  const [secret, setSecret] = useState('');
  const [confirmed, setConfirmed] = useState<string[]>([]);
  const groups = useRead('group_search', { per_page: 100 }).data?.items.map(({ name }) => name) ?? [];
  const change = (fields: Partial<Setup>): void => setSetup({ ...setup, ...fields });
  const { params, hosts } = paramsOf(setup);
  const secretLabel = setup.kind === 'stripe' ? 'Secret key' : AUTHS[setup.type].secret;

  const save = useMutation({
    mutationFn: async (): Promise<Connection> => {
      if (!stored && (await lookUp(params.name, slug)))
        throw new Error(`There is a connection ${params.name} already. Choose another name.`);
      const sealed = secretLabel && secret.trim() ? (await seal(params.name, secret, hosts)).sealed : undefined;
      const description = file && { spec_url: undefined, spec_base64: await packed(file) };
      await readTool('connection_set', { ...params, ...description, auth: { ...params.auth, sealed } }, slug);
      return readTool('connection_show', { connection: params.name, test: true }, slug);
    },
    onSuccess: (saved) => {
      setStored(saved);
      setSecret('');
      setFile(null);
      change({ spec_url: saved.spec_url ?? '' });
      void queries.invalidateQueries({ queryKey: ['connection_show'] });
    },
  });

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Stack>
        <Card>
          <Stack>
            <ServiceFields setup={setup} stored={stored} file={file} onChange={change} onFile={setFile} />
            <MultiSelect
              label="Groups that may call it"
              description="Builders and above always may. Other members need one of these groups."
              data={[...new Set([...groups, ...setup.groups])]}
              value={setup.groups}
              onChange={(chosen) => change({ groups: chosen })}
            />
            <details open={first.hosts.length > 0 || first.headers !== ''}>
              <Text component="summary" size="sm" c="dimmed">
                Further hosts and headers
              </Text>
              <TagsInput
                mt="xs"
                label="Further hosts"
                description="For operations that have a server of their own."
                value={setup.hosts}
                onChange={(more) => change({ hosts: more })}
              />
              <Textarea
                mt="xs"
                label="Headers of every request"
                description="One a line, such as Api-Version: 3. Agents can read them."
                value={setup.headers}
                onChange={(event) => change({ headers: event.currentTarget.value })}
              />
            </details>
          </Stack>
        </Card>
        <Card>
          <Stack>
            <AuthFields setup={setup} onChange={change} />
            {setup.type === 'per_person' && (
              <Text size="sm">
                Register <Code>{window.location.origin}/linked-account</Code> with the service as the redirect URI.
              </Text>
            )}
            {secretLabel && (
              <>
                <SecretInput
                  label={secretLabel}
                  value={secret}
                  onChange={setSecret}
                  stored={(stored?.auth.type ?? 'none') !== 'none'}
                  optional={setup.type === 'per_person'}
                />
                <HostConfirmation hosts={hosts} confirmed={confirmed} onChange={setConfirmed} />
              </>
            )}
          </Stack>
        </Card>
        {save.error && (
          <Alert color="red" title="Not saved" className="value">
            {save.error.message}
          </Alert>
        )}
        {save.data?.linked === false ? (
          <OwnAccount connection={save.data.name} linked={false} />
        ) : (
          save.data?.health && <HealthNote health={save.data.health} lead="Saved" />
        )}
        <Group justify="flex-end">
          {save.data && (
            <Anchor component={Link} to={`/connections/${save.data.name}`} size="sm">
              See its operations ({save.data.operation_count.toLocaleString()}) and their levels
            </Anchor>
          )}
          <Button
            type="submit"
            loading={save.isPending}
            disabled={secretLabel !== undefined && !allConfirmed(hosts, confirmed)}
          >
            Save and test
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

function Prefilled(): ReactNode {
  const [[query], { slug }, admin] = [useSearchParams(), useSession().workspace, useHasRole('admin')];
  const suggested = suggestionIn(query);
  const name = typeof suggested.name === 'string' ? suggested.name : '';
  const stored = useQuery({
    queryKey: ['setup', slug, name],
    queryFn: () => (name ? lookUp(name, slug) : null),
    gcTime: 0,
  });
  if (!admin) return <Empty title="Only an admin sets up connections" hint="Pass this link on to one." />;
  return (
    <Page
      title={stored.data ? `Change ${name}` : 'Connect a service'}
      intro={
        query.has('workspace')
          ? 'An agent has filled in what it knew. Check every field before you type a secret.'
          : 'Each of its operations becomes a tool, at Deny until an owner exposes it.'
      }
    >
      <Loaded query={stored}>
        {(found) => <SetupForm first={setupOf(suggested, found ?? undefined)} found={found ?? undefined} />}
      </Loaded>
    </Page>
  );
}

export function SetupPage(): ReactNode {
  return (
    <LinkedWorkspace>
      <Prefilled />
    </LinkedWorkspace>
  );
}

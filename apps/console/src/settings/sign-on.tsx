import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange } from '../api/hooks';
import { Copyable } from '../connect/copyable';
import { ConfirmButton } from '../parts/confirm-button';
import { seal } from '../secrets/seal';
import { Form, type Fields } from '../session/form';
import { Section } from '../session/section';
import { useOwn } from '../session/use-own';

type Settings = Output<'workspace_sso_show'>;

const ROLES = ['viewer', 'member', 'builder'] as const;
const roleIn = (fields: Fields): (typeof ROLES)[number] | undefined =>
  ROLES.find((role) => role === fields.text('role'));

/** A claim's value may hold "=" itself, as a directory's distinguished names do, so the last one divides. */
function mappingIn(text: string): Record<string, string> {
  const pairs = text
    .split('\n')
    .filter((line) => line.trim())
    .map((line): [string, string] => {
      const [, value, group] = /^(.*\S)\s*=\s*([^=]+)$/.exec(line.trim()) ?? [];
      if (value === undefined || group === undefined) throw new Error(`Write "${line}" as: value = group`);
      return [value, group];
    });
  return Object.fromEntries(pairs);
}

export function SingleSignOn({ sso, publicKey }: { sso: Settings['sso']; publicKey: string }): ReactNode {
  const set = useChange('workspace_sso_set', () => notifications.show({ message: 'Saved.' }));
  const save = useOwn(async (fields: Fields) => {
    const secret = fields.text('secret');
    set.mutate({
      ...{
        enabled: Boolean(fields.text('enabled')),
        issuer: fields.text('issuer'),
        client_id: fields.text('client_id'),
      },
      ...{ scope: fields.text('scope'), domains: fields.list('domains'), role: roleIn(fields) },
      ...{ groups_claim: fields.text('groups_claim'), groups: mappingIn(fields.text('groups')) },
      sealed_client_secret: secret ? await seal(secret, publicKey, 'sso client secret') : undefined,
    });
  });
  const mapping = Object.entries(sso.groups ?? {}).map(([value, group]) => `${value} = ${group}`);

  return (
    <Section title="Single sign-on" intro="Register Remit at your OpenID Connect provider with this redirect URI.">
      <Copyable label="Redirect URI" text={sso.redirect_uri} />
      <Form action="Save" busy={set.isPending} onSubmit={save.mutate}>
        <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
          <TextInput
            name="issuer"
            type="url"
            label="Issuer"
            defaultValue={sso.issuer}
            placeholder="https://login.example.com"
            required
          />
          <TextInput name="client_id" label="Client id" defaultValue={sso.client_id} required />
          <TextInput
            name="secret"
            type="password"
            autoComplete="new-password"
            label="Client secret"
            placeholder={sso.confidential ? 'Stored. Type to replace it.' : ''}
          />
          <TextInput name="scope" label="Scopes" defaultValue={sso.scope} />
          <TextInput
            name="domains"
            label="Domains whose people join at first sign-on"
            defaultValue={sso.domains?.join(', ')}
            placeholder="example.com"
          />
          <NativeSelect name="role" label="Their role" data={ROLES} defaultValue={sso.role} />
          <TextInput name="groups_claim" label="Claim that lists groups" defaultValue={sso.groups_claim} />
          <Textarea
            name="groups"
            label="Value = group, one on each line"
            defaultValue={mapping.join('\n')}
            placeholder="finance-team = Finance"
            rows={3}
          />
        </SimpleGrid>
        <Checkbox
          name="enabled"
          label="People can sign on"
          defaultChecked={sso.enabled === true || sso.issuer === undefined}
        />
      </Form>
      {sso.enabled && (
        <>
          <Text size="sm">Send people to this address:</Text>
          <Copyable label="Sign-on address" text={sso.sign_on_url} />
        </>
      )}
    </Section>
  );
}

export function Scim({ scim }: { scim: Settings['scim'] }): ReactNode {
  const [token, setToken] = useState<string>();
  const [role, setRole] = useState(scim.role);
  const set = useChange('workspace_scim_set', (access) => setToken(access.token));
  return (
    <Section
      title="Provisioning"
      intro="Your directory adds and removes members and groups by SCIM 2.0. A leaver's clients end at once."
    >
      <Copyable label="SCIM base URL" text={scim.url} />
      {token !== undefined && (
        <>
          <Text size="sm">The token is shown only this once.</Text>
          <Copyable label="SCIM token" text={token} />
        </>
      )}
      <Group align="flex-end">
        <NativeSelect
          label="Role of new members"
          data={ROLES}
          value={role}
          onChange={(event) => setRole(ROLES[event.target.selectedIndex] ?? role)}
        />
        <Button variant="default" loading={set.isPending} onClick={() => set.mutate({ role })}>
          {scim.enabled ? 'Replace the token' : 'Turn on'}
        </Button>
        {scim.enabled && (
          <ConfirmButton
            label="Turn off"
            question="The token ends. Members stay."
            onConfirm={() => set.mutate({ enabled: false })}
          />
        )}
      </Group>
    </Section>
  );
}

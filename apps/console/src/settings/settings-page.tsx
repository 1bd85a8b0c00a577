import { Button, Checkbox, Group, NumberInput, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Form } from '../session/form';
import { Section } from '../session/section';
import { useHasRole, useSession } from '../session/session';
import { Scim, SingleSignOn } from './sign-on';

type Details = Output<'workspace_show'>;

const saved = (): void => void notifications.show({ message: 'Saved.' });

function Name({ name }: Details): ReactNode {
  const set = useChange('workspace_set', saved);
  return (
    <Section title="Workspace">
      <Form action="Save" busy={set.isPending} onSubmit={(fields) => set.mutate({ name: fields.text('name') })}>
        <TextInput name="name" label="Display name" defaultValue={name} maw={320} required />
      </Form>
    </Section>
  );
}

function Policy({ policy }: Details): ReactNode {
  const set = useChange('workspace_policy_set', saved);
  const flag = (name: 'members_connect' | 'ask_in_client' | 'sso_required', label: string): ReactNode => (
    <Checkbox name={name} label={label} defaultChecked={policy[name]} />
  );
  return (
    <Section title="Policy">
      <Form
        action="Save"
        busy={set.isPending}
        onSubmit={(fields) =>
          set.mutate({
            members_connect: Boolean(fields.text('members_connect')),
            ask_in_client: Boolean(fields.text('ask_in_client')),
            sso_required: Boolean(fields.text('sso_required')),
            held_hours: Number(fields.text('held_hours')),
            idempotency_days: Number(fields.text('idempotency_days')),
          })
        }
      >
        {flag('members_connect', 'Members may connect clients without being issued a connection')}
        {flag('ask_in_client', 'A client may ask for a yes or no in its own window, if its person permits that')}
        {flag('sso_required', 'Everyone but owners must come through single sign-on')}
        <Group>
          <NumberInput
            name="held_hours"
            label="Hours that a held call waits"
            defaultValue={policy.held_hours}
            min={1}
            max={720}
          />
          <NumberInput
            name="idempotency_days"
            label="Days that an idempotency key lasts"
            defaultValue={policy.idempotency_days}
            min={1}
            max={90}
          />
        </Group>
      </Form>
    </Section>
  );
}

function Archive(): ReactNode {
  const { archived, name } = useSession().workspace;
  const archive = useChange('workspace_archive');
  return (
    <Section
      title="Archive"
      intro="An archived workspace is closed to all but its owners, and its tokens end. Nothing is deleted."
    >
      <Group>
        {archived ? (
          <Button variant="default" onClick={() => archive.mutate({ archived: false })}>
            Restore the workspace
          </Button>
        ) : (
          <ConfirmButton
            label="Archive the workspace"
            question={`Every member and client of ${name} loses access at once.`}
            onConfirm={() => archive.mutate({})}
          />
        )}
      </Group>
    </Section>
  );
}

function OwnersSettings(details: Details): ReactNode {
  return (
    <>
      <Policy {...details} />
      <Loaded query={useRead('workspace_sso_show', {})}>
        {({ sso, scim }) => (
          <>
            <SingleSignOn sso={sso} publicKey={details.public_key} />
            <Scim scim={scim} />
          </>
        )}
      </Loaded>
      <Archive />
    </>
  );
}

export function SettingsPage(): ReactNode {
  const [admin, owner] = [useHasRole('admin'), useHasRole('owner')];
  return (
    <Page title="Settings">
      <Loaded query={useRead('workspace_show', {})}>
        {(details) => (
          <>
            {admin ? <Name {...details} /> : <Empty title="Admins and owners change the workspace's settings" />}
            {owner && <OwnersSettings {...details} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

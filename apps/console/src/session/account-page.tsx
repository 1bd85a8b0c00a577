import { Anchor, Group, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import { ConfirmButton } from '../parts/confirm-button';
import { Page } from '../parts/page';
import { When } from '../parts/when';
import { Awaiting } from './awaiting';
import { Form } from './form';
import { addPasskey } from './passkeys';
import { Section } from './section';
import { useSession } from './session';
import { useOwn } from './use-own';

export function AccountPage(): ReactNode {
  const { person, account, switchTo } = useSession();
  const add = useOwn(addPasskey);
  const remove = useOwn((passkey: string) => readTool('passkey_remove', { passkey }));

  return (
    <Page title="Your account" intro={person.email}>
      <Awaiting account={account} onEnter={switchTo} />
      <Section
        title="Passkeys"
        intro="A passkey signs you in, and confirms that it is you who allows a call that widens access."
      >
        {account.passkeys.map(({ id, name, used_at }) => (
          <Group key={id} justify="space-between">
            <Text size="sm">
              <b>{name}</b> ·{' '}
              {used_at === null ? (
                'not used yet'
              ) : (
                <>
                  used <When time={used_at} />
                </>
              )}
            </Text>
            <ConfirmButton
              label="Remove"
              question={`${name} will no longer sign you in.`}
              onConfirm={() => remove.mutate(id)}
            />
          </Group>
        ))}
        {account.owns_account ? (
          <Form
            action="Add a passkey"
            busy={add.isPending}
            onSubmit={(fields) => add.mutate(fields.text('name') || 'Passkey')}
          >
            <TextInput name="name" label="Name" placeholder="Work laptop" maw={320} maxLength={100} />
          </Form>
        ) : (
          <Text size="sm">
            You came through single sign-on, which opens one workspace. To manage passkeys or see your other workspaces,{' '}
            <Anchor href="/sign-in" inherit>
              sign in with an emailed link
            </Anchor>
            .
          </Text>
        )}
      </Section>
    </Page>
  );
}

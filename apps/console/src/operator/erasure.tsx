import { Checkbox, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { Form } from '../session/form';
import { Section } from '../session/section';

export function Erasure(): ReactNode {
  const erase = useChange('user_erase', ({ id }) =>
    notifications.show({ title: 'Erased', message: `Their id is ${id}.` }),
  );
  return (
    <Section
      title="Erase a person"
      intro="Ends their memberships, and erases their name, address and credentials. History and the audit trail keep an anonymous id."
    >
      <Form
        key={erase.data && erase.submittedAt}
        action="Erase"
        busy={erase.isPending}
        onSubmit={(form) => erase.mutate({ email: form.text('email') })}
      >
        <TextInput label="Email address" name="email" type="email" required maw={400} />
        <Checkbox label="I know that this cannot be undone" required />
      </Form>
    </Section>
  );
}

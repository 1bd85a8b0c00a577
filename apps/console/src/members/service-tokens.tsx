import { Button, Checkbox, Modal, NumberInput, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { Copyable } from '../connect/copyable';
import { DaysField } from '../connect/issue-connection';
import { asParams, FULL_SCOPE } from '../connect/scope';
import { ScopePicker } from '../connect/scope-picker';
import { CURL } from '../connect/snippets';
import { Form } from '../session/form';

interface TokenDialogProps {
  readonly label: string;
  readonly token: string | undefined;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A button that opens a form, which gives way to the token that it made. */
function TokenDialog({ label, token, onClose, children }: TokenDialogProps): ReactNode {
  const [opened, { open, close }] = useDisclosure(false, { onClose });
  return (
    <>
      <Button size="compact-sm" variant="subtle" onClick={open}>
        {label}
      </Button>
      <Modal title={label} opened={opened} onClose={close} closeOnClickOutside={token === undefined}>
        {token === undefined ? (
          children
        ) : (
          <Stack gap="sm">
            <Text size="sm">The token is shown only this once.</Text>
            <Copyable label="Token" text={token} />
            <Copyable label="Example" text={CURL.text(window.location.origin, token)} />
          </Stack>
        )}
      </Modal>
    </>
  );
}

export function NewToken({ account }: { account: string }): ReactNode {
  const [scope, setScope] = useState(FULL_SCOPE);
  const [token, setToken] = useState<string>();
  const issue = useChange('grant_issue', (grant) => setToken(grant.token));
  return (
    <TokenDialog label="New token" token={token} onClose={() => setToken(undefined)}>
      <Form
        action="Issue"
        busy={issue.isPending}
        onSubmit={(fields) =>
          issue.mutate({
            ...{ service_account: account, name: fields.text('name'), ...asParams(scope) },
            ...{ days: Number(fields.text('days')), waits: !fields.text('fails') },
          })
        }
      >
        <TextInput name="name" label="Name" defaultValue={account} required />
        <ScopePicker value={scope} onChange={setScope} />
        <DaysField />
        <Checkbox name="fails" label="Fail a call that would be held, instead of waiting for a person" />
      </Form>
    </TokenDialog>
  );
}

export function RotateToken({ grant }: { grant: string }): ReactNode {
  const [token, setToken] = useState<string>();
  const rotate = useChange('grant_rotate', (rotated) => setToken(rotated.token));
  return (
    <TokenDialog label="Rotate" token={token} onClose={() => setToken(undefined)}>
      <Form
        action="Make the next token"
        busy={rotate.isPending}
        onSubmit={(fields) =>
          rotate.mutate({ grant, days: Number(fields.text('days')), overlap_hours: Number(fields.text('overlap')) })
        }
      >
        <NumberInput
          name="overlap"
          label="Hours for which the old token goes on working"
          defaultValue={24}
          min={0}
          max={720}
          required
        />
        <DaysField />
      </Form>
    </TokenDialog>
  );
}

import { Anchor, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { confirmWithPasskey } from '../session/passkeys';
import { useOwn } from '../session/use-own';
import type { HeldCall } from './held-call';

/** Stays in reach of a thumb, however long the diff is. */
export function AnswerBar({ call: { id, may_answer, answerer, needs_passkey } }: { call: HeldCall }): ReactNode {
  const [reason, setReason] = useState<string>();
  const answer = useChange('held_answer');
  const cancel = useChange('held_cancel');
  const send = useOwn(async (given: 'allow' | 'deny') => {
    const passkey = given === 'allow' && needs_passkey ? await confirmWithPasskey(id) : undefined;
    answer.mutate({ id, answer: given, reason: reason === '' ? undefined : reason, passkey });
  });
  const give = (given: 'allow' | 'deny'): object => ({
    disabled: send.isPending || answer.isPending,
    onClick: () => send.mutate(given),
  });

  if (!may_answer) {
    return (
      <Group className="answer-bar" justify="space-between">
        <Text size="sm">An {answerer} has to answer this. Send them the link to this page.</Text>
        <Button variant="default" onClick={() => cancel.mutate({ id })}>
          Withdraw
        </Button>
      </Group>
    );
  }
  return (
    <Stack className="answer-bar" gap="xs">
      {reason !== undefined && (
        <Textarea
          label="Reason"
          description="The agent is told why you denied it."
          autoFocus
          maxLength={2000}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      )}
      <Group grow>
        <Button size="md" variant="default" {...give('deny')}>
          Deny
        </Button>
        <Button size="md" {...give('allow')}>
          {needs_passkey ? 'Allow with passkey' : 'Allow'}
        </Button>
      </Group>
      {reason === undefined && (
        <Anchor component="button" size="sm" c="dimmed" onClick={() => setReason('')}>
          Add a reason
        </Anchor>
      )}
    </Stack>
  );
}

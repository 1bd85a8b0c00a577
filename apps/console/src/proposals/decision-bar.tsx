import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Input } from '../api/client';
import { useChange } from '../api/hooks';

/** Answers one proposal or several. It stays in reach of a thumb, however long the page is. */
export function DecisionBar({ ids, onDone }: { ids: readonly string[]; onDone?: () => void }): ReactNode {
  const [reason, setReason] = useState('');
  const decide = useChange('proposal_answer', onDone);
  const give = (answer: Input<'proposal_answer'>['answer']): object => ({
    disabled: decide.isPending,
    onClick: () => decide.mutate({ ids: [...ids], answer, reason: reason || undefined }),
  });
  return (
    <Stack className="answer-bar" gap="xs">
      <TextInput
        aria-label="Reason"
        placeholder={ids.length > 1 ? `A reason for all ${ids.length} (optional)` : 'A reason (optional)'}
        maxLength={2000}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      <Group gap="xs" wrap="nowrap">
        <Button h={42} px="sm" flex="auto" variant="default" {...give('reject')}>
          Reject
        </Button>
        <Button h={42} px="sm" flex="auto" variant="default" {...give('request_changes')}>
          Request changes
        </Button>
        <Button h={42} px="sm" flex="auto" {...give('approve')}>
          Approve
        </Button>
      </Group>
    </Stack>
  );
}

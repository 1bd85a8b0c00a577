import { Anchor, Badge, Button, Card, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { use, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useChange } from '../api/hooks';
import { When } from '../parts/when';
import { useHasRole, useSession } from '../session/session';
import { PlaceContext, screenPath, type Run } from './place';
import { Steps } from './steps';

const STATUSES: Record<Run['status'], readonly [label: string, color: string]> = {
  running: ['Running', 'blue'],
  waiting: ['Waiting for approval', 'orange'],
  done: ['Done', 'teal'],
  rejected: ['Rejected', 'red'],
  failed: ['Failed', 'red'],
  cancelled: ['Cancelled', 'gray'],
};

function AnswerBar({ id }: { id: string }): ReactNode {
  const [comment, setComment] = useState('');
  const answer = useChange('workflow_run_answer');
  const give = (given: 'approve' | 'reject'): object => ({
    disabled: answer.isPending,
    onClick: () => answer.mutate({ id, answer: given, comment }),
  });
  return (
    <Group gap="xs" justify="flex-end">
      <TextInput
        flex="1 1 240px"
        aria-label="Comment"
        placeholder="Add a comment"
        maxLength={2000}
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      <Button variant="default" {...give('reject')}>
        Reject
      </Button>
      <Button {...give('approve')}>Approve</Button>
    </Group>
  );
}

/** A run, with what its reader can do about it. `brief` is for its record's own screen. */
export function RunCard({ run, brief }: { run: Run; brief?: boolean }): ReactNode {
  const { id, label, status, person, started_at, steps, record, screen, awaits, may_answer } = run;
  const home = use(PlaceContext)?.home;
  const own = useSession().person.email === person;
  const builds = useHasRole('builder');
  const [unfolded, details] = useDisclosure();
  const cancel = useChange('workflow_run_answer');
  const [words, color] = STATUSES[status];
  const told = steps.findLast(({ message, error }) => message ?? error);
  const asks = status === 'waiting' && steps.at(-1)?.type === 'approval';
  return (
    <Card component="article" aria-label={label}>
      <Stack gap="xs">
        <Group gap="xs">
          <Text fw={600}>{label}</Text>
          <Badge color={color}>{status === 'waiting' && !asks && !awaits ? 'Waiting' : words}</Badge>
          {run.environment !== 'production' && <Badge color="gray">Trial in {run.environment}</Badge>}
          <Text size="sm" c="dimmed" ml={{ sm: 'auto' }} className="value">
            {own ? 'You' : person} · <When time={started_at} />
          </Text>
        </Group>
        {told?.message && (
          <Text size="sm" className="value">
            {told.message}
          </Text>
        )}
        {told?.note && (
          <Text size="sm" c="dimmed" className="value">
            {told.note}
          </Text>
        )}
        <Group gap="md">
          {!brief && home !== undefined && screen !== undefined && (
            <Anchor component={Link} to={screenPath(home, screen, record)} size="sm">
              Open the record
            </Anchor>
          )}
          {awaits && (
            <Anchor href={awaits.url} size="sm">
              {awaits.kind === 'held' ? 'Confirm it' : 'See the proposal'}
            </Anchor>
          )}
          {(own || builds) && (
            <Anchor component="button" size="sm" aria-expanded={unfolded} onClick={details.toggle}>
              {unfolded ? 'Hide the steps' : 'Show the steps'}
            </Anchor>
          )}
          {asks && (own || builds) && (
            <Anchor component="button" size="sm" onClick={() => cancel.mutate({ id, answer: 'cancel' })}>
              Withdraw
            </Anchor>
          )}
        </Group>
        {unfolded && <Steps steps={steps} />}
        {may_answer && <AnswerBar id={id} />}
      </Stack>
    </Card>
  );
}

import { Badge, Button, Card, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Loaded } from '../parts/loaded';
import { localTime, When } from '../parts/when';
import { useHasRole } from '../session/session';

type Feedback = Output<'feedback_search'>['items'][number];

const COLORS = { problem: 'red', praise: 'green', idea: 'blue' };
const VERDICTS = [
  ['accepted', 'Accept'],
  ['resolved', 'Mark as resolved'],
  ['dismissed', 'Dismiss'],
] as const;

function Calls({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useRead('feedback_show', { id })}>
      {({ calls }) => (
        <DataTable
          rows={calls}
          keyOf={({ correlation_id, outcome }) => correlation_id + outcome}
          columns={[
            { head: 'When', cell: ({ at }) => localTime(at) },
            { head: 'Tool', cell: ({ tool }) => tool },
            { head: 'Outcome', cell: ({ outcome, refusal }) => refusal ?? outcome },
          ]}
        />
      )}
    </Loaded>
  );
}

function Review({ id, verdict: given }: Feedback): ReactNode {
  const [note, setNote] = useInputState('');
  const review = useChange('feedback_review');
  return (
    <Group gap="xs">
      <TextInput aria-label="Note" placeholder="A note, if you like" value={note} onChange={setNote} flex="1 1 200px" />
      {VERDICTS.filter(([verdict]) => verdict !== given).map(([verdict, label]) => (
        <Button key={verdict} variant="default" onClick={() => review.mutate({ id, verdict, note: note || undefined })}>
          {label}
        </Button>
      ))}
    </Group>
  );
}

export function FeedbackItem({ item }: { item: Feedback }): ReactNode {
  const { id, kind, text, person, client, at, verdict, note, reviewer } = item;
  const [opened, calls] = useDisclosure();
  const reviews = useHasRole('admin');
  return (
    <Card component="article">
      <Stack gap="xs">
        <Group justify="space-between">
          <Group gap="xs">
            <Badge color={COLORS[kind]}>{kind}</Badge>
            <Text size="sm" c="dimmed">
              {client ? `${client} for ${person}` : person}, <When time={at} />
            </Text>
          </Group>
          <Button size="compact-sm" variant="subtle" aria-expanded={opened} onClick={calls.toggle}>
            Calls before it
          </Button>
        </Group>
        <Text style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{text}</Text>
        {opened && <Calls id={id} />}
        {verdict && (
          <Text size="sm" c="dimmed">
            Marked as {verdict} by {reviewer}
            {note && `: ${note}`}
          </Text>
        )}
        {reviews && verdict !== 'resolved' && <Review {...item} />}
      </Stack>
    </Card>
  );
}

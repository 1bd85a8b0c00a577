import { Button, Center, Group, Loader, Modal, Stack, Text } from '@mantine/core';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { usePlace, type Run } from './place';
import { RecordDiff } from './record-diff';
import { Steps } from './steps';

/** Whether there is more to say of a run than a line, or it needs its person's word. */
export const needsAttention = ({ environment, status, awaits }: Run): boolean =>
  environment !== 'production' || awaits?.kind === 'held' || (status !== 'done' && status !== 'waiting');

/** A step that the workspace holds for a person. Their click started the action, and did not confirm its steps. */
function Confirmation({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const held = useRead('held_search', { id });
  const answer = useChange('held_answer', ({ status }) => status === 'denied' && onClose());
  return (
    <Loaded query={held}>
      {({ items: [call] }) =>
        call && (
          <Stack>
            <Text size="sm">This will {call.summary}.</Text>
            <RecordDiff changes={call.diff} />
            <Group justify="flex-end">
              <Button variant="default" onClick={() => answer.mutate({ id, answer: 'deny' })}>
                Cancel
              </Button>
              <Button
                loading={!answer.isIdle && !answer.isError}
                onClick={() => answer.mutate({ id, answer: 'allow' })}
              >
                Confirm
              </Button>
            </Group>
          </Stack>
        )
      }
    </Loaded>
  );
}

export function RunDialog({
  first,
  onEnded,
  onClose,
}: {
  first: Run;
  onEnded: (run: Run) => void;
  onClose: (run: Run) => void;
}): ReactNode {
  const run = useRead('workflow_run_search', { ...usePlace().at, id: first.id }).data?.items[0] ?? first;
  const settled = !needsAttention(run);
  const end = useEffectEvent(() => onEnded(run));
  useEffect(() => {
    if (settled) end();
  }, [settled]);

  const close = (): void => onClose(run);
  const trial = run.environment !== 'production';
  const held = run.awaits?.kind === 'held' ? run.awaits.id : undefined;
  const going = settled || run.status === 'running';
  const title = trial
    ? 'What would have happened'
    : held !== undefined || going
      ? 'Please confirm'
      : 'It did not finish';
  return (
    <Modal opened onClose={close} title={title} size="lg" zIndex={250} closeButtonProps={{ 'aria-label': 'Close' }}>
      {held !== undefined && <Confirmation key={held} id={held} onClose={close} />}
      {going && (
        <Center py="xl">
          <Loader size="sm" aria-label="Working" />
        </Center>
      )}
      {held === undefined && !going && (
        <Stack>
          <Steps steps={run.steps} />
          <Group justify="space-between">
            <Text size="sm" c="dimmed">
              {trial && 'Nothing was saved.'}
            </Text>
            <Button variant="default" onClick={close} data-autofocus>
              Close
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}

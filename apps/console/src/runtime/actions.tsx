import { Button, Group, Modal, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { callTool, readTool } from '../api/client';
import { useSession } from '../session/session';
import { ActionForm } from './action-form';
import { usePlace, type Offer, type Run } from './place';
import { needsAttention, RunDialog } from './run-dialog';
import { TriggerContext, type Ending, type Triggers } from './trigger';

interface Asking {
  readonly offer: Offer;
  readonly record?: string;
  readonly onDone?: () => void;
}

const ARCHIVING = 'The record will no longer be listed. Its history stays.';

/** Lets everything inside it trigger actions, and shows the dialogs that those need. */
export function Actions({ children }: { children: ReactNode }): ReactNode {
  const { at } = usePlace();
  const { slug } = useSession().workspace;
  const queries = useQueryClient();
  const narrow = useMediaQuery('(max-width: 36em)');
  const [asking, setAsking] = useState<Asking>();
  const [followed, follow] = useState<Ending & { run: Run }>();

  const end = (run: Run, { message = 'Done.', onDone }: Ending): void => {
    follow(undefined);
    onDone?.(run);
    void queries.invalidateQueries();
    const waits = run.status === 'waiting';
    notifications.show({ color: waits ? 'orange' : 'teal', message: waits ? 'Sent for approval.' : message });
  };

  // Once its first step has applied, a form must not be left open to be submitted again.
  const leave = (run: Run, { onDone }: Ending): void => {
    follow(undefined);
    if (run.environment === 'production' && run.steps[0]?.outcome === 'done') onDone?.(run);
  };

  const dispatch: Triggers['dispatch'] = async (params, ending) => {
    const reply = await callTool('action_dispatch', { ...at, ...params }, slug);
    if (reply.status !== 'done') notifications.show({ message: 'It takes a while. The inbox shows how it goes.' });
    else if (needsAttention(reply.data)) follow({ ...ending, run: reply.data });
    else end(reply.data, ending);
  };

  const direct = useMutation({
    mutationFn: ({ offer, record, onDone }: Asking) =>
      dispatch({ action: offer.name, record }, { onDone, message: offer.archives ? 'Archived.' : undefined }),
    onError: ({ message }) => notifications.show({ color: 'red', title: 'Not done', message }),
    onSettled: () => setAsking(undefined),
  });

  const begin = async (wish: Asking): Promise<void> => {
    const { form, confirm, archives } = wish.offer;
    // Where archiving is at ask, its held call is the confirmation, and one is enough.
    const level =
      archives && (await readTool('tool_show', { tool: 'record_archive' }, slug).catch(() => undefined))?.level;
    if (form || confirm || (archives && level !== 'ask')) setAsking(wish);
    else if (!direct.isPending) direct.mutate(wish);
  };

  const close = (): void => setAsking(undefined);
  const offer = asking?.offer;
  return (
    <TriggerContext
      value={{ dispatch, trigger: (chosen, record, onDone) => void begin({ offer: chosen, record, onDone }) }}
    >
      {children}
      <Modal
        opened={asking !== undefined}
        onClose={close}
        title={offer?.label}
        size={offer?.form ? 'lg' : 'md'}
        fullScreen={narrow && offer?.form}
        closeOnClickOutside={!offer?.form}
        closeOnEscape={!followed}
        trapFocus={!followed}
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        {offer && (offer.confirm ?? offer.archives) && (
          <Text size="sm" mb="md">
            {offer.confirm ?? ARCHIVING}
          </Text>
        )}
        {asking && offer?.form && (
          <ActionForm action={offer.name} record={asking.record} onDone={close} onCancel={close} />
        )}
        {asking && !offer?.form && (
          <Group justify="flex-end">
            <Button variant="default" onClick={close} data-autofocus>
              Cancel
            </Button>
            <Button
              color={offer?.archives ? 'red' : undefined}
              loading={direct.isPending}
              onClick={() => direct.mutate(asking)}
            >
              {offer?.label}
            </Button>
          </Group>
        )}
      </Modal>
      {followed && (
        <RunDialog first={followed.run} onEnded={(run) => end(run, followed)} onClose={(run) => leave(run, followed)} />
      )}
    </TriggerContext>
  );
}

import { Alert, Button, Group, List, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readTool, type Input, type Output } from '../api/client';
import { useChange } from '../api/hooks';
import { Diff, type Change } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { useSession } from '../session/session';
import { LeftThing } from './left-thing';

export type Work = Pick<Input<'change_undo'>, 'correlation_id' | 'grant' | 'since'>;
type Undone = Output<'change_undo'>;

/** What change_undo answers to a dry run. */
interface Preview {
  readonly summary: string;
  readonly change_count: number;
  readonly diff: readonly Change[];
  readonly report: Undone;
}

const SHOWN = 20;

const isPreview = (data: object): data is Preview => 'dry_run' in data;

const things = (count: number): string => `${count.toLocaleString()} ${count === 1 ? 'change' : 'changes'}`;

function WhatStays({ of: { left, left_count } }: { of: Undone }): ReactNode {
  if (left_count === 0) return null;
  return (
    <Alert color="yellow" title={`${things(left_count)} cannot be undone`}>
      <List size="sm" spacing={4}>
        {left.slice(0, SHOWN).map((thing) => (
          <List.Item key={thing.id}>
            <LeftThing thing={thing} />
          </List.Item>
        ))}
        {left_count > SHOWN && <List.Item>And {(left_count - SHOWN).toLocaleString()} more.</List.Item>}
      </List>
    </Alert>
  );
}

function PreviewOf({ preview: { summary, change_count, diff, report } }: { preview: Preview }): ReactNode {
  return (
    <>
      <Text size="sm">
        {change_count === 0 ? 'There is nothing to undo.' : `This will ${summary}, as new versions.`}
      </Text>
      <WhatStays of={report} />
      <Diff changes={diff.slice(0, SHOWN)} />
      {change_count > SHOWN && (
        <Text size="sm" c="dimmed">
          And {(change_count - SHOWN).toLocaleString()} more.
        </Text>
      )}
    </>
  );
}

/** Shows a dry run of an undo, and then makes it. */
export function UndoDialog({ work, onClose }: { work: Work; onClose: () => void }): ReactNode {
  const { slug } = useSession().workspace;
  const undo = useChange('change_undo');
  const reply = undo.data;
  const preview = useQuery({
    queryKey: ['change_undo', slug, work],
    async queryFn(): Promise<Preview> {
      const data: object = await readTool('change_undo', { ...work, dry_run: true }, slug);
      if (!isPreview(data)) throw new Error('The server gave no preview.');
      return data;
    },
    // A dry run does all the work, so it is made once for each time that the dialog opens.
    enabled: undo.isIdle,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  return (
    <Modal opened onClose={onClose} title="Undo" size="lg">
      <Stack>
        {!reply && <Loaded query={preview}>{(data) => <PreviewOf preview={data} />}</Loaded>}
        {reply?.status === 'done' && (
          <>
            <Alert color="teal">Undid {things(reply.data.undone)}.</Alert>
            <WhatStays of={reply.data} />
          </>
        )}
        <Group justify="flex-end" pos="sticky" bottom={0} py="sm" bg="var(--mantine-color-body)">
          <Button variant="default" onClick={onClose}>
            {reply ? 'Close' : 'Cancel'}
          </Button>
          {!reply && Boolean(preview.data?.change_count) && (
            <Button
              color="red"
              loading={undo.isPending}
              onClick={() => undo.mutate(work, { onSuccess: ({ status }) => status === 'held' && onClose() })}
            >
              Undo {things(preview.data?.change_count ?? 0)}
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}

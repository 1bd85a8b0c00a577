import { Button, Group, NativeSelect, SegmentedControl, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { FormDialog } from '../session/form';
import { useHasRole } from '../session/session';
import { FeedbackItem } from './feedback-item';

const KINDS = ['problem', 'idea', 'praise'] as const;

function NewFeedback(): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const create = useChange('feedback_create', close);
  return (
    <>
      <Button onClick={open}>Give feedback</Button>
      <FormDialog
        {...{ title: 'Give feedback', action: 'Send', opened, onClose: close, busy: create.isPending }}
        onSubmit={(form) =>
          create.mutate({
            kind: KINDS.find((kind) => kind === form.text('kind')) ?? 'problem',
            text: form.text('text'),
          })
        }
      >
        <NativeSelect label="Kind" name="kind" data={[...KINDS]} />
        <Textarea label="What happened?" name="text" required rows={5} />
      </FormDialog>
    </>
  );
}

export function FeedbackPage(): ReactNode {
  const reviews = useHasRole('admin');
  const [tool, setTool] = useState<'feedback_queue_search' | 'feedback_search'>(
    reviews ? 'feedback_queue_search' : 'feedback_search',
  );
  const { params, setPage, box } = useSearching('Search feedback');
  const found = useRead(tool, params);
  const choose = (chosen: typeof tool): void => {
    setTool(chosen);
    setPage(1);
  };
  return (
    <Page title="Feedback" intro="What agents and people say about working here." actions={<NewFeedback />}>
      <Group justify="space-between">
        {box}
        {reviews && (
          <SegmentedControl
            value={tool}
            onChange={choose}
            data={[
              { value: 'feedback_queue_search', label: 'To review' },
              { value: 'feedback_search', label: 'All' },
            ]}
          />
        )}
      </Group>
      <Loaded query={found}>
        {(page) => (
          <>
            {page.total_count === 0 && (
              <Empty title="No feedback here" hint="Agents file theirs with feedback_create." />
            )}
            {page.items.map((item) => (
              <FeedbackItem key={item.id} item={item} />
            ))}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

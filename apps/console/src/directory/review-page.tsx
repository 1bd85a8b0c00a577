import {
  Badge,
  Button,
  Card,
  Code,
  Grid,
  Group,
  NavLink,
  ScrollArea,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager } from '../parts/paging';
import { Needs } from './needs';

type Submission = Output<'app_review_search'>['items'][number];

function SubmittedCode({ id, deployment }: Submission): ReactNode {
  const [path, setPath] = useState<string>();
  return (
    <Loaded query={useRead('app_review_show', { listing: id, deployment, path })}>
      {({ paths, changed, file }) => (
        <Grid>
          <Grid.Col span={{ base: 12, md: 4 }}>
            <ScrollArea.Autosize mah={420}>
              {[...new Set([...changed, ...paths])].map((each) => (
                <NavLink
                  key={each}
                  component="button"
                  py={4}
                  label={each}
                  rightSection={changed.includes(each) && <Badge size="xs">Own</Badge>}
                  active={each === path}
                  onClick={() => setPath(each)}
                />
              ))}
            </ScrollArea.Autosize>
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 8 }}>
            {file && <Code block>{file.encoding === 'utf8' ? file.content : 'It is not text.'}</Code>}
          </Grid.Col>
        </Grid>
      )}
    </Loaded>
  );
}

function SubmissionCard({ of, listed }: { of: Submission; listed: boolean }): ReactNode {
  const [reading, { toggle }] = useDisclosure();
  const [note, setNote] = useState('');
  const review = useChange('app_review');
  const decide = (verdict: 'pass' | 'fail'): void =>
    review.mutate({ slug: of.slug, app: of.name, deployment: of.deployment, verdict, note: note || undefined });
  return (
    <Card>
      <Stack gap="xs">
        <Group gap="xs">
          <Text fw={600}>{of.name}</Text>
          <Text size="sm" c="dimmed">
            by {of.publisher} ({of.slug}), deployment {of.deployment}
          </Text>
          <Button ml="auto" size="compact-sm" variant="subtle" onClick={toggle}>
            {reading ? 'Hide the code' : 'Read the code'}
          </Button>
        </Group>
        <Text size="sm" className="value">
          {of.description}
        </Text>
        <Needs of={of} />
        {reading && <SubmittedCode {...of} />}
        <Group>
          <TextInput
            flex={1}
            aria-label="Note"
            placeholder="A note for the publisher"
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <ConfirmButton
            label={listed ? 'Unlist' : 'Fail'}
            question={listed ? 'Its installed copies stop being served.' : 'This deployment is not listed.'}
            onConfirm={() => decide('fail')}
          />
          {!listed && (
            <Button loading={review.isPending} onClick={() => decide('pass')}>
              Pass
            </Button>
          )}
        </Group>
      </Stack>
    </Card>
  );
}

export function ReviewPage(): ReactNode {
  const [page, setPage] = useState(1);
  const [listed, setListed] = useState(false);
  const choose = (chosen: string): void => {
    setListed(chosen === 'Listed');
    setPage(1);
  };
  return (
    <Page
      title="Reviews"
      intro="A pass lists exactly this deployment for every workspace."
      actions={
        <SegmentedControl data={['Waiting', 'Listed']} value={listed ? 'Listed' : 'Waiting'} onChange={choose} />
      }
      wide
    >
      <Loaded query={useRead('app_review_search', { stage: listed ? 'passed' : 'submitted', page })}>
        {(found) => (
          <>
            {found.total_count === 0 && <Empty title={listed ? 'Nothing is listed' : 'Nothing awaits review'} />}
            {found.items.map((each) => (
              <SubmissionCard key={`${each.id} ${each.deployment}`} of={each} listed={listed} />
            ))}
            <Pager of={found} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

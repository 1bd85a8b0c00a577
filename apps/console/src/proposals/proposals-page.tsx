import { Anchor, Badge, Card, Checkbox, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { DecisionBar } from './decision-bar';
import { headline, Marks, Origin, type Proposal } from './proposal';

export function QueueLength(): ReactNode {
  const count = useRead('proposal_search', { waiting_for_me: true, per_page: 1 }).data?.total_count ?? 0;
  return count > 0 && <Badge color="orange">{count}</Badge>;
}

function Queue({ proposals }: { proposals: readonly Proposal[] }): ReactNode {
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const answerable = proposals.filter(({ waiting_for_me }) => waiting_for_me).map(({ id }) => id);
  const chosen = answerable.filter((id) => ticked.includes(id));
  return (
    <Stack gap="xs">
      {answerable.length > 1 && (
        <Checkbox
          ml="md"
          label="Select all"
          checked={chosen.length === answerable.length}
          onChange={(event) => setTicked(event.target.checked ? answerable : [])}
        />
      )}
      {proposals.map((proposal) => (
        <Card key={proposal.id} py="sm">
          <Group wrap="nowrap" align="flex-start">
            {proposal.waiting_for_me && (
              <Checkbox
                mt={2}
                aria-label={`Select: ${proposal.summary}`}
                checked={chosen.includes(proposal.id)}
                onChange={({ target }) =>
                  setTicked(target.checked ? [...chosen, proposal.id] : chosen.filter((id) => id !== proposal.id))
                }
              />
            )}
            <Stack gap={2} flex={1} miw={0}>
              <Group justify="space-between" gap="xs">
                <Anchor component={Link} to={`/proposals/${proposal.id}`} fw={600}>
                  {headline(proposal)}
                </Anchor>
                <Marks proposal={proposal} />
              </Group>
              <Text size="sm" lineClamp={2}>
                {proposal.reason}
              </Text>
              <Origin proposal={proposal} />
            </Stack>
          </Group>
        </Card>
      ))}
      {chosen.length > 0 && <DecisionBar ids={chosen} onDone={() => setTicked([])} />}
    </Stack>
  );
}

export function ProposalsPage(): ReactNode {
  const [queueOnly, setQueueOnly] = useState(true);
  const { params, setPage, box } = useSearching('Find a proposal');
  const proposals = useRead('proposal_search', { ...params, waiting_for_me: queueOnly, per_page: 50 });
  return (
    <Page title="Proposals" intro="Changes that apply only once a steward approves them." actions={box}>
      <SegmentedControl
        w="fit-content"
        data={['Waiting for me', 'All']}
        value={queueOnly ? 'Waiting for me' : 'All'}
        onChange={(value) => {
          setQueueOnly(value !== 'All');
          setPage(1);
        }}
      />
      <Loaded query={proposals}>
        {(page) => (
          <>
            {page.total_count === 0 && <Empty title={queueOnly ? 'Nothing waits for you' : 'No proposals'} />}
            <Queue proposals={page.items} />
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

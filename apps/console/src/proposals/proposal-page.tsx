import { Accordion, Alert, Anchor, Button, Card, Code, Group, Pagination, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { ApiError, readTool } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { Diff } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { When } from '../parts/when';
import { useSession } from '../session/session';
import { DecisionBar } from './decision-bar';
import { headline, Marks, Origin, type ProposalDetails } from './proposal';

const SHOWN_CHANGES = 20_000;
const ANSWERS = { approve: 'approved', reject: 'rejected', request_changes: 'requested changes' };

interface Props {
  readonly proposal: ProposalDetails;
}

const linkTo = (id: string, words: string): ReactNode => (
  <Anchor key={id} component={Link} to={`/proposals/${id}`} inherit mr={6}>
    {words}
  </Anchor>
);

function Warnings({ proposal: { stale, failure, conflicts, replaced_by, change_count } }: Props): ReactNode {
  return (
    <>
      {stale && (
        <Alert color="red">Its data has changed since, so it cannot apply. Its proposer can make it again.</Alert>
      )}
      {failure !== null && !stale && (
        <Alert color="red">It was approved, and applying it was refused: {failure}.</Alert>
      )}
      {conflicts.length > 0 && (
        <Alert color="yellow">
          Other proposals change the same records, and only the first to apply can:{' '}
          {conflicts.map((id, index) => linkTo(id, `proposal ${index + 1}`))}
        </Alert>
      )}
      {replaced_by !== null && <Alert color="gray">It was {linkTo(replaced_by, 'made again.')}</Alert>}
      {change_count > SHOWN_CHANGES && (
        <Alert color="yellow">
          Only the first {SHOWN_CHANGES.toLocaleString()} changes are shown. An approval covers all.
        </Alert>
      )}
    </>
  );
}

function Voice({ who, words }: { who: ReactNode; words: string | null }): ReactNode {
  return (
    <Card p="sm">
      <Text size="xs" c="dimmed">
        {who}
      </Text>
      <Text size="sm" className="value">
        {words}
      </Text>
    </Card>
  );
}

function Calls({ proposal: { calls, change_count, applied_by_call, correlation_id } }: Props): ReactNode {
  return (
    <Accordion variant="contained" defaultValue={change_count === 0 ? 'calls' : null}>
      <Accordion.Item value="calls">
        <Accordion.Control>
          <Text size="sm">The exact {calls.length === 1 ? 'call' : `${calls.length} calls`}</Text>
        </Accordion.Control>
        <Accordion.Panel>
          <Code block mah={360}>
            {calls.map(({ tool, params }) => `${tool} ${params ? JSON.stringify(params, null, 2) : '(not shown)'}\n`)}
          </Code>
          <Anchor component={Link} to={`/audit?call=${applied_by_call ?? correlation_id}`} size="sm">
            See it in the audit trail
          </Anchor>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}

function Actions({ proposal }: Props): ReactNode {
  const { id, status, stale, mine, failure, apply_on_approval, replaced_by } = proposal;
  const navigate = useNavigate();
  const execute = useChange('proposal_execute');
  const withdraw = useChange('proposal_withdraw');
  const remake = useChange('proposal_create', (made) => void navigate(`/proposals/${made.id}`));
  if (proposal.waiting_for_me) return <DecisionBar ids={[id]} />;

  const open = status === 'waiting' || status === 'approved';
  const applies =
    status === 'approved' && !stale && (!apply_on_approval || failure !== null || proposal.client !== null);
  const remakes = mine && status !== 'applied' && replaced_by === null && (stale || !open || execute.isError);
  if (!applies && !remakes && !(mine && open)) return null;
  return (
    <Group className="answer-bar" grow>
      {mine && open && (
        <Button size="md" variant="default" onClick={() => withdraw.mutate({ id })}>
          Withdraw
        </Button>
      )}
      {remakes && (
        <Button size="md" loading={remake.isPending} onClick={() => remake.mutate({ replaces: id })}>
          Make again
        </Button>
      )}
      {applies && (
        <Button size="md" loading={execute.isPending} onClick={() => execute.mutate({ id })}>
          Execute
        </Button>
      )}
    </Group>
  );
}

/** A link names no workspace, so a proposal that is not in this one is looked for in the person's others. */
function useItsWorkspace(id: string, error: Error | null): void {
  const { workspace, workspaces, switchTo } = useSession();
  const missing = error instanceof ApiError && error.code === 'not_found';
  useEffect(() => {
    if (!missing) return;
    const others = workspaces.filter(({ slug }) => slug !== workspace.slug);
    const asked = others.map(({ slug }) => readTool('proposal_show', { id }, slug).then(() => slug));
    Promise.any(asked).then(switchTo, () => undefined);
  }, [id, missing, workspace.slug, workspaces, switchTo]);
}

function ProposalView({ id }: { id: string }): ReactNode {
  const [page, setPage] = useState(1);
  const found = useRead('proposal_show', { id, diff_page: page });
  useItsWorkspace(id, found.error);
  useDocumentTitle('Proposal · Remit');
  return (
    <Loaded query={found}>
      {(proposal) => (
        <Stack maw={640} mx="auto" gap="sm">
          <Stack gap={6}>
            <Title order={1} size="h3">
              {headline(proposal)}
            </Title>
            <Origin proposal={proposal} />
            <Marks proposal={proposal} />
          </Stack>
          <Warnings proposal={proposal} />
          {proposal.reason !== null && <Voice who="The proposer's reason" words={proposal.reason} />}
          {proposal.decisions.map(({ person, answer, reason, at }) => (
            <Voice
              key={person}
              words={reason}
              who={
                <>
                  {person} {ANSWERS[answer]}, <When time={at} />
                </>
              }
            />
          ))}
          <Diff changes={proposal.diff} />
          <Pagination size="sm" hideWithOnePage total={proposal.diff_pages} value={page} onChange={setPage} />
          <Calls proposal={proposal} />
          <Actions proposal={proposal} />
        </Stack>
      )}
    </Loaded>
  );
}

export function ProposalPage(): ReactNode {
  const { id = '' } = useParams();
  return <ProposalView key={id} id={id} />;
}

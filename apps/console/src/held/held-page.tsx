import { Accordion, Alert, Anchor, Code, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { readTool } from '../api/client';
import { useRead } from '../api/hooks';
import { Diff } from '../parts/diff';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { Value } from '../parts/value';
import { When } from '../parts/when';
import { useSession } from '../session/session';
import { AnswerBar } from './answer-bar';
import { Origin, Request, statusOf, type HeldCall } from './held-call';

const CHANGES_PER_PAGE = 20;

function Outcome({ call }: { call: HeldCall }): ReactNode {
  const { label, color } = statusOf(call);
  return (
    <Alert color={color} title={call.run_state === 'done' ? 'Allowed and applied' : label}>
      {call.answered_by !== null && call.answered_at !== null && (
        <>
          By {call.answered_by}, <When time={call.answered_at} />.{' '}
        </>
      )}
      {call.answer_reason !== null && (
        <>
          Reason: <Value of={call.answer_reason} />{' '}
        </>
      )}
      {call.run_refusal}{' '}
      <Anchor component={Link} to="/inbox" inherit>
        Back to the inbox
      </Anchor>
    </Alert>
  );
}

function Details({ call }: { call: HeldCall }): ReactNode {
  return (
    // With no diff to show, the parameters are all that there is to judge by.
    <Accordion variant="contained" defaultValue={call.change_count === 0 ? 'call' : null}>
      <Accordion.Item value="call">
        <Accordion.Control>
          <Text size="sm">
            The exact call: <Code>{call.tool}</Code>
          </Text>
        </Accordion.Control>
        <Accordion.Panel>
          <Code block mah={360}>
            {call.params
              ? JSON.stringify(call.params, null, 2)
              : 'Its parameters may hold values that are closed to you.'}
          </Code>
          <Text size="sm" c="dimmed" mt="xs">
            {call.status === 'waiting' && (
              <>
                Expires <When time={call.expires_at} />.{' '}
              </>
            )}
            <Anchor component={Link} to={`/audit?call=${call.correlation_id}`} inherit>
              See it in the audit trail
            </Anchor>
          </Text>
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}

/** A link names no workspace, so a call that is not in this one is looked for in the person's others. */
function Elsewhere({ id }: { id: string }): ReactNode {
  const { workspace, workspaces, switchTo } = useSession();
  const home = useQuery({
    queryKey: ['home of held call', id, workspace.slug],
    queryFn: async () => {
      const others = workspaces.filter(({ slug }) => slug !== workspace.slug);
      const pages = await Promise.all(others.map(({ slug }) => readTool('held_search', { id }, slug)));
      return others[pages.findIndex(({ total_count }) => total_count > 0)]?.slug ?? null;
    },
  });
  useEffect(() => {
    if (home.data) switchTo(home.data);
  }, [home.data, switchTo]);
  return (
    <Loaded query={home}>
      {(slug) =>
        slug === null && (
          <Empty
            title="This held call is not yours to see"
            hint="It is someone else's to answer, or the link is incomplete."
          />
        )
      }
    </Loaded>
  );
}

function HeldView({ id }: { id: string }): ReactNode {
  const [page, setPage] = useState(1);
  const found = useRead('held_search', { id, diff_page: page });
  useDocumentTitle('Held call · Remit');

  return (
    <Loaded query={found}>
      {({ items: [call] }) =>
        call ? (
          <Stack maw={640} mx="auto" gap="sm">
            <div>
              <Title order={1} size="h3" mb={4}>
                <Request call={call} />
              </Title>
              <Origin call={call} />
            </div>
            {call.status === 'waiting' ? <Text size="sm">{call.tool_summary}</Text> : <Outcome call={call} />}
            <Diff changes={call.diff} />
            <Pager of={{ page, per_page: CHANGES_PER_PAGE, total_count: call.change_count }} onChange={setPage} />
            <Details call={call} />
            {call.status === 'waiting' && <AnswerBar call={call} />}
          </Stack>
        ) : (
          <Elsewhere id={id} />
        )
      }
    </Loaded>
  );
}

export function HeldPage(): ReactNode {
  const { id = '' } = useParams();
  return <HeldView key={id} id={id} />;
}

import { Card, Text } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { readTool } from '../api/client';
import { useRead } from '../api/hooks';
import { HeldEntry, NothingWaits } from '../held/inbox-page';
import { Loaded } from '../parts/loaded';
import { useHasRole, useSession } from '../session/session';

const SHOWN = 5;

function Queue({ to, count = 0, one, many }: { to: string; count?: number; one: string; many: string }): ReactNode {
  if (count <= 0) return null;
  return (
    <Card component={Link} to={to}>
      <Text fw={600}>
        {count.toLocaleString()} {count === 1 ? one : many}
      </Text>
    </Card>
  );
}

/** The published solutions in which a workflow waits for this person's answer. */
function useInboxes(): { to: string; label: string; count: number }[] {
  const { slug } = useSession().workspace;
  const published = (useRead('solution_search', { per_page: 100 }).data?.items ?? []).flatMap(
    ({ name, label, environments }) => {
      const url = environments.find((environment) => environment.name === 'production')?.url;
      return url ? { name, label: label ?? name, to: `${new URL(url).pathname}/inbox` } : [];
    },
  );
  const found = useQueries({
    queries: published.map(({ name }) => {
      const search = { solution: name, environment: 'production', inbox: 'to_answer', per_page: 1 } as const;
      return {
        queryKey: ['workflow_run_search', slug, search],
        queryFn: () => readTool('workflow_run_search', search, slug),
      };
    }),
  });
  return published
    .map((solution, index) => ({ ...solution, count: found[index]?.data?.total_count ?? 0 }))
    .filter(({ count }) => count > 0);
}

export function Waiting(): ReactNode {
  const inboxes = useInboxes();
  const held = useRead('held_search', { status: 'waiting', per_page: SHOWN });
  const proposals = useRead('proposal_search', { waiting_for_me: true, per_page: 1 }).data?.total_count;
  const feedback = useRead('feedback_queue_search', { per_page: 1 }, useHasRole('admin')).data?.total_count;
  return (
    <Loaded query={held}>
      {({ items, total_count }) => (
        <>
          {items.map((call) => (
            <HeldEntry key={call.id} call={call} />
          ))}
          <Queue to="/inbox" count={total_count - SHOWN} one="more held call" many="more held calls" />
          {inboxes.map(({ to, label, count }) => (
            <Queue key={to} to={to} count={count} one={`request in ${label}`} many={`requests in ${label}`} />
          ))}
          <Queue to="/proposals" count={proposals} one="proposal to decide on" many="proposals to decide on" />
          <Queue to="/feedback" count={feedback} one="item of feedback to review" many="items of feedback to review" />
          {total_count === 0 && inboxes.length === 0 && !proposals && !feedback && <NothingWaits />}
        </>
      )}
    </Loaded>
  );
}

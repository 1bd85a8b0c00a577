import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { HeldEntry, NothingWaits } from '../held/inbox-page';
import { SolutionInboxes, useInboxes } from '../held/solution-inboxes';
import { Loaded } from '../parts/loaded';
import { Queue } from '../parts/queue';
import { useHasRole } from '../session/session';

const SHOWN = 5;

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
          <SolutionInboxes />
          <Queue to="/proposals" count={proposals} one="proposal to decide on" many="proposals to decide on" />
          <Queue to="/feedback" count={feedback} one="item of feedback to review" many="items of feedback to review" />
          {total_count === 0 && inboxes.length === 0 && !proposals && !feedback && <NothingWaits />}
        </>
      )}
    </Loaded>
  );
}

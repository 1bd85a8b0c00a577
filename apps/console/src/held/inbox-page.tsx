import { Badge, Button, Card, Group, SegmentedControl, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager } from '../parts/paging';
import { Origin, Request, StatusBadge, type HeldCall } from './held-call';
import { SolutionInboxes, useInboxes } from './solution-inboxes';

export function WaitingCount(): ReactNode {
  const held = useRead('held_search', { status: 'waiting', page: 1 }).data?.total_count ?? 0;
  const count = useInboxes().reduce((sum, inbox) => sum + inbox.count, held);
  return count ? (
    <Badge variant="filled" size="sm">
      {count}
    </Badge>
  ) : null;
}

export function HeldEntry({ call }: { call: HeldCall }): ReactNode {
  const more = call.change_count - call.diff.length;
  return (
    <Card component={Link} to={`/held/${call.id}`}>
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <div>
          <Text fw={600}>
            <Request call={call} />
          </Text>
          <Text size="sm" lineClamp={1} display={call.summary.endsWith(call.diff[0]?.label ?? '') ? 'none' : undefined}>
            {call.diff.map(({ label }) => label).join(', ')}
            {more > 0 && ` and ${more.toLocaleString()} more`}
          </Text>
          <Origin call={call} />
        </div>
        <StatusBadge call={call} />
      </Group>
    </Card>
  );
}

export function NothingWaits(): ReactNode {
  const connected = useRead('grant_search', { per_page: 1 }).data?.total_count;
  return (
    <Empty
      title="Nothing is waiting for you"
      hint="When an agent calls a tool that is set to ask, the call appears here at once."
    >
      {connected === 0 && (
        <Button component={Link} to="/connect" mt="sm">
          Connect a client
        </Button>
      )}
    </Empty>
  );
}

export function InboxPage(): ReactNode {
  const [view, setView] = useState<{ status: 'waiting' | 'any'; page: number }>({ status: 'waiting', page: 1 });
  const calls = useRead('held_search', view);
  const inboxes = useInboxes();
  const filter = (
    <SegmentedControl
      value={view.status}
      onChange={(status) => setView({ status, page: 1 })}
      data={[
        { value: 'waiting', label: 'Waiting' },
        { value: 'any', label: 'All' },
      ]}
    />
  );

  return (
    <Page title="Inbox" intro="Calls and requests that wait for a person." actions={filter}>
      <Loaded query={calls}>
        {(page) => (
          <>
            <SolutionInboxes />
            {page.total_count === 0 && inboxes.length === 0 && <NothingWaits />}
            {page.items.map((call) => (
              <HeldEntry key={call.id} call={call} />
            ))}
            <Pager of={page} onChange={(next) => setView({ ...view, page: next })} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

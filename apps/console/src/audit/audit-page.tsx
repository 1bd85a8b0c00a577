import { Anchor, Badge, Checkbox, Code, Group, Pill, Select, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { ExportButton } from './export-button';

type AuditEvent = Output<'event_search'>['items'][number];
type Outcome = AuditEvent['outcome'];

const OUTCOMES: readonly { value: Outcome; label: string; color: string }[] = [
  { value: 'done', label: 'Done', color: 'teal' },
  { value: 'held', label: 'Held', color: 'orange' },
  { value: 'running', label: 'Started', color: 'blue' },
  { value: 'dry_run', label: 'Dry run', color: 'gray' },
  { value: 'replayed', label: 'Replayed', color: 'gray' },
  { value: 'refused', label: 'Refused', color: 'red' },
];

const AUTHORITIES: Record<NonNullable<AuditEvent['authorized']>, string> = {
  standing: 'Tool at allow',
  confirmed: 'Allowed by a person',
  approved: 'Approved by a steward',
  console: 'In person',
  operator: 'Operator',
};

function OutcomeBadge({ event: { outcome, refusal } }: { event: AuditEvent }): ReactNode {
  const look = OUTCOMES.find(({ value }) => value === outcome);
  return (
    <Badge color={look?.color}>
      {look?.label}
      {refusal !== null && `: ${refusal}`}
    </Badge>
  );
}

function Lines({ first, second }: { first: ReactNode; second: ReactNode }): ReactNode {
  return (
    <>
      {first}
      <Text size="xs" c="dimmed">
        {second}
      </Text>
    </>
  );
}

function Time({ event: { at, correlation_id } }: { event: AuditEvent }): ReactNode {
  const time = new Date(at);
  const link = (
    <Anchor component={Link} to={`?call=${correlation_id}`} inherit textWrap="nowrap">
      {time.toLocaleTimeString()}
    </Anchor>
  );
  return <Lines first={link} second={time.toLocaleDateString(undefined, { dateStyle: 'medium' })} />;
}

function Who({ event: { client, person, authorized } }: { event: AuditEvent }): ReactNode {
  const agent = authorized === 'operator' ? 'Operator' : client;
  return <Lines first={<bdi>{agent ?? person}</bdi>} second={agent !== null && person !== null && `for ${person}`} />;
}

const COLUMNS: readonly Column<AuditEvent>[] = [
  { head: 'Time', cell: (event) => <Time event={event} /> },
  { head: 'Who', cell: (event) => <Who event={event} /> },
  { head: 'Call', cell: ({ tool, object, app }) => <Lines first={<Code>{tool}</Code>} second={object ?? app} /> },
  {
    head: 'Outcome',
    cell: (event) => (
      <Lines first={<OutcomeBadge event={event} />} second={event.authorized && AUTHORITIES[event.authorized]} />
    ),
  },
  { head: 'Affected', cell: ({ affected }) => (affected > 0 ? affected.toLocaleString() : null), align: 'right' },
];

export function AuditPage(): ReactNode {
  const [address, setAddress] = useSearchParams();
  const [call, grant] = [address.get('call') ?? undefined, address.get('grant') ?? undefined];
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const [consoleReads, setConsoleReads] = useState(false);
  const { params, setPage, box } = useSearching('Tool, object or refusal');
  const events = useRead('event_search', {
    ...(call === undefined
      ? { ...params, grant, outcome: outcome ?? undefined, hide_console_reads: !consoleReads }
      : { correlation_id: call }),
    per_page: 50,
  });

  return (
    <Page
      wide
      title="Audit trail"
      actions={<ExportButton />}
      intro="Every call, including reads and refusals. The trail holds no arguments or results."
    >
      <Group>
        {box}
        <Select
          aria-label="Outcome"
          placeholder="Any outcome"
          clearable
          data={OUTCOMES.map(({ value, label }) => ({ value, label }))}
          value={outcome}
          onChange={(value) => {
            setOutcome(value);
            setPage(1);
          }}
        />
        <Checkbox
          label="Include reads in the console"
          checked={consoleReads}
          onChange={(event) => setConsoleReads(event.target.checked)}
        />
        {(call ?? grant) && (
          <Pill size="md" withRemoveButton onRemove={() => setAddress({})}>
            {call ? `Call ${call}` : 'One client'}
          </Pill>
        )}
      </Group>
      <Loaded query={events}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title="No calls match" />
            ) : (
              <DataTable columns={COLUMNS} rows={page.items} keyOf={({ cursor }) => cursor} />
            )}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

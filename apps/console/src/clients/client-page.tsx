import { Anchor, Badge, Button, Card, Code, Group, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { localInput } from '../parts/local-time';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { localTime } from '../parts/when';
import { useHasRole } from '../session/session';
import { UndoDialog, type Work } from './undo-dialog';

type AuditEvent = Output<'event_search'>['items'][number];

const HOUR_MS = 3_600_000;

const changed = ({ effect, outcome, affected }: AuditEvent): boolean =>
  effect === 'execute' && outcome === 'done' && affected > 0;

function Outcome({ event }: { event: AuditEvent }): ReactNode {
  const { outcome, refusal, affected, effect } = event;
  if (changed(event)) return <Badge color="blue">changed {affected.toLocaleString()}</Badge>;
  if (refusal !== null) return <Badge color="red">refused: {refusal}</Badge>;
  return <Badge color="gray">{outcome === 'done' && effect === 'read' ? 'read' : outcome.replace('_', ' ')}</Badge>;
}

const COLUMNS: readonly Column<AuditEvent>[] = [
  {
    head: 'Time',
    cell: ({ at, correlation_id }) => (
      <Anchor component={Link} to={`/audit?call=${correlation_id}`} inherit>
        {localTime(at)}
      </Anchor>
    ),
  },
  { head: 'Call', cell: ({ tool }) => <Code>{tool}</Code> },
  { head: 'About', cell: ({ object, app }) => object ?? app },
  { head: 'Outcome', cell: (event) => <Outcome event={event} /> },
];

/** What one client did, and the way to take it back. */
export function ClientPage(): ReactNode {
  const { grant = '' } = useParams();
  const undoes = useHasRole('member');
  const [since, setSince] = useState(() => localInput(Date.now() - HOUR_MS));
  const [work, setWork] = useState<Work>();
  const { params, setPage, box } = useSearching('Tool, object or refusal');
  const events = useRead('event_search', { ...params, grant, per_page: 50 });
  const latest = useRead('event_search', { grant, per_page: 1 }).data?.items[0];
  const undoOne: Column<AuditEvent> = {
    head: '',
    align: 'right',
    cell: (event) =>
      changed(event) && (
        <Button size="compact-sm" variant="subtle" onClick={() => setWork({ correlation_id: event.correlation_id })}>
          Undo
        </Button>
      ),
  };

  return (
    <Page
      title={latest?.client ?? 'Client'}
      intro={latest && `What this client did for ${latest.person ?? 'the operator'}.`}
      actions={box}
    >
      {undoes && latest && (
        <Card>
          <Group align="flex-end">
            <TextInput
              type="datetime-local"
              step={1}
              label="Undo all that it did since"
              value={since}
              onChange={(event) => setSince(event.target.value)}
            />
            <Button disabled={since === ''} onClick={() => setWork({ grant, since: new Date(since).toISOString() })}>
              Preview
            </Button>
            <Text size="sm" c="dimmed" pb={8}>
              Later edits by others are never overwritten.
            </Text>
          </Group>
        </Card>
      )}
      <Loaded query={events}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title="No calls" hint="Only admins and auditors see the calls of other people's clients." />
            ) : (
              <DataTable
                columns={undoes ? [...COLUMNS, undoOne] : COLUMNS}
                rows={page.items}
                keyOf={({ cursor }) => cursor}
              />
            )}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
      {work && <UndoDialog work={work} onClose={() => setWork(undefined)} />}
    </Page>
  );
}

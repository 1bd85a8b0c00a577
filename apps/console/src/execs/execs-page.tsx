import { Anchor, Badge, Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { When } from '../parts/when';

type Exec = Output<'exec_search'>['items'][number];

const COLORS = { queued: 'gray', done: 'teal', failed: 'red', cancelled: 'gray' };

function State({ exec: { state, progress, refusal } }: { exec: Exec }): ReactNode {
  if (state === 'running') return <Progress aria-label="Progress" value={progress * 100} animated />;
  return <Badge color={COLORS[state]}>{state === 'failed' ? `failed: ${refusal ?? ''}` : state}</Badge>;
}

function Stop({ id }: { id: string }): ReactNode {
  const cancel = useChange('exec_cancel');
  return (
    <ConfirmButton
      label="Stop"
      question="The work stops, and no change is left half applied."
      onConfirm={() => cancel.mutate({ id })}
    />
  );
}

const COLUMNS: readonly Column<Exec>[] = [
  {
    head: 'Call',
    cell: ({ tool, correlation_id }) => (
      <Anchor component={Link} to={`/audit?call=${correlation_id}`} inherit>
        {tool}
      </Anchor>
    ),
  },
  {
    head: 'Who',
    cell: ({ client, person }) =>
      client === null ? (
        person
      ) : (
        <>
          <bdi>{client}</bdi> for {person}
        </>
      ),
  },
  { head: 'Started', cell: ({ created_at }) => <When time={created_at} /> },
  { head: 'State', cell: (exec) => <State exec={exec} /> },
  { head: '', cell: ({ id, ended_at }) => ended_at === null && <Stop id={id} />, align: 'right' },
];

export function ExecsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Tool, person or client');
  const execs = useRead('exec_search', params);
  return (
    <Page title="Execs" intro="Work that goes on after its call, such as a held call that was allowed." actions={box}>
      <Loaded query={execs}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title="No execs" />
            ) : (
              <DataTable columns={COLUMNS} rows={page.items} keyOf={({ id }) => id} />
            )}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

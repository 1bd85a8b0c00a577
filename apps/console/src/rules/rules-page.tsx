import { Code } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager } from '../parts/paging';
import { useHasRole } from '../session/session';
import { NewRule, OUTCOMES } from './new-rule';

type Rule = Output<'tool_rule_search'>['items'][number];

function Remove({ id }: { id: string }): ReactNode {
  const archive = useChange('tool_rule_archive');
  return (
    useHasRole('owner') && (
      <ConfirmButton
        label="Remove"
        question="Calls will no longer be tested against this rule."
        onConfirm={() => archive.mutate({ id })}
      />
    )
  );
}

const COLUMNS: readonly Column<Rule>[] = [
  { head: 'On', cell: ({ tool, object }) => (tool === null ? (object ?? 'An object') : <Code>{tool}</Code>) },
  { head: 'When', cell: ({ where }) => where && <Code>{JSON.stringify(where)}</Code> },
  { head: 'Then', cell: ({ level, stewards }) => (level ? OUTCOMES[level] : `${stewards ?? ''} must approve`) },
  { head: '', cell: ({ id }) => <Remove id={id} />, align: 'right' },
];

export function RulesPage(): ReactNode {
  const [page, setPage] = useState(1);
  const rules = useRead('tool_rule_search', { page, per_page: 50 });
  const owner = useHasRole('owner');
  return (
    <Page
      title="Rules"
      intro="A level, or a group that must approve, for the calls that match. The strictest match wins."
    >
      <Loaded query={rules}>
        {(found) => (
          <>
            {found.total_count === 0 ? (
              <Empty title="No rules" />
            ) : (
              <DataTable columns={COLUMNS} rows={found.items} keyOf={({ id }) => id} />
            )}
            <Pager of={found} onChange={setPage} />
          </>
        )}
      </Loaded>
      {owner && <NewRule />}
    </Page>
  );
}

import { Anchor, Button, Checkbox, Group, Switch, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager, useSearching } from '../parts/paging';
import { Cell, EditableCell, type SaveCell } from './cell';
import { titleOf, useMay, type Dimension, type ObjectDetails, type Row } from './object';
import { NEW_RECORD, RecordDrawer } from './record-drawer';
import { useSorting } from './sorting';

const OPEN: Column<Row> = {
  head: '',
  width: 70,
  cell: ({ id }) => (
    <Anchor component={Link} to={`?id=${id}`} inherit textWrap="nowrap">
      Open
    </Anchor>
  ),
};

/** An object's records as a grid. */
export function Records({ object }: { object: ObjectDetails }): ReactNode {
  const { name, dimensions, access } = object;
  const may = useMay(object);
  const [address, setAddress] = useSearchParams();
  const [archived, setArchived] = useState(false);
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const { params, setPage, box } = useSearching('Search the records');
  const { sort, columnOf } = useSorting(() => setPage(1));
  const records = useRead('record_search', { ...params, object: name, sort, archived, per_page: 50 });
  const update = useChange('record_update');
  const archive = useChange('record_archive');

  const rows = records.data?.items ?? [];
  // Only what is on the screen can be archived, so that a tick on another page is never acted on unseen.
  const ids = rows.map(({ id }) => id).filter((id) => ticked.includes(id));
  const save: SaveCell = ({ id, version }, values, onSuccess) => {
    if (!update.isPending) update.mutate({ object: name, id, values, expected_version: version }, { onSuccess });
  };
  const edits = may('update') && !archived;
  const cellOf = (dimension: Dimension, row: Row): ReactNode =>
    edits && dimension.type !== 'reference' && !access.read_only.includes(dimension.name) ? (
      <EditableCell dimension={dimension} row={row} save={save} />
    ) : (
      <Cell dimension={dimension} row={row} among={rows} />
    );
  const ticks: Column<Row> = {
    width: 48,
    head: (
      <Checkbox
        size="xs"
        aria-label="Select all on this page"
        checked={ids.length === rows.length}
        indeterminate={ids.length > 0 && ids.length < rows.length}
        onChange={(event) => setTicked(event.target.checked ? rows.map(({ id }) => id) : [])}
      />
    ),
    cell: (row) => (
      <Checkbox
        size="xs"
        aria-label={`Select ${titleOf(row, dimensions)}`}
        checked={ids.includes(row.id)}
        onChange={(event) => setTicked(event.target.checked ? [...ids, row.id] : ids.filter((id) => id !== row.id))}
      />
    ),
  };
  const columns = [
    ...(may('archive') && !archived ? [ticks] : []),
    OPEN,
    ...dimensions.map((dimension) => columnOf(dimension, (row) => cellOf(dimension, row))),
  ];
  const opened = address.get('id');

  return (
    <>
      <Group>
        {box}
        <Switch
          label="Archived"
          checked={archived}
          onChange={(event) => {
            setArchived(event.target.checked);
            setPage(1);
          }}
        />
        <Group ml="auto">
          {ids.length > 0 && (
            <ConfirmButton
              label={`Archive ${ids.length}`}
              question="Archived records keep their history, and can be brought back."
              onConfirm={() => archive.mutate({ object: name, ids }, { onSuccess: () => setTicked([]) })}
            />
          )}
          {may('create') && <Button onClick={() => setAddress({ id: NEW_RECORD })}>Add a record</Button>}
        </Group>
      </Group>
      <Loaded query={records}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title={archived ? 'No archived records' : 'No records'} />
            ) : (
              <DataTable roomy columns={columns} rows={page.items} keyOf={(row) => row.id} />
            )}
            <Pager of={page} onChange={setPage} />
            {edits && page.total_count > 0 && (
              <Text size="xs" c="dimmed">
                Double-click a value to edit it.
              </Text>
            )}
          </>
        )}
      </Loaded>
      {opened !== null && <RecordDrawer key={opened} object={object} id={opened} onClose={() => setAddress({})} />}
    </>
  );
}

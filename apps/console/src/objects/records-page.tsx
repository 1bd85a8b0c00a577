import { Anchor, Badge, Pill, Text, UnstyledButton } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { DataTable, type Column } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { Value } from '../parts/value';
import { localTime } from '../parts/when';

type ObjectDetails = Output<'object_show'>;
type Dimension = ObjectDetails['dimensions'][number];
type Row = Output<'record_search'>['items'][number];

function Cell({ dimension: { type, target = '' }, value }: { dimension: Dimension; value: unknown }): ReactNode {
  if (typeof value !== 'string') return <Value of={value} />;
  if (type === 'choice') return <Badge color="gray">{value}</Badge>;
  if (type === 'datetime') return localTime(value);
  if (type !== 'reference') return <Value of={value} />;
  return (
    <Anchor component={Link} to={`/objects/${encodeURIComponent(target)}?id=${value}`} inherit>
      Open {target}
    </Anchor>
  );
}

function Records({ object }: { object: ObjectDetails }): ReactNode {
  const [address, setAddress] = useSearchParams();
  const id = address.get('id');
  const [sort, setSort] = useState<string>();
  const { params, setPage, box } = useSearching('Search the records');
  const records = useRead('record_search', {
    ...params,
    object: object.name,
    where: id === null ? undefined : { id: { eq: id } },
    sort: sort === undefined ? undefined : [sort],
    per_page: 50,
  });

  const columnOf = (dimension: Dimension): Column<Row> => {
    const { name, type } = dimension;
    const resort = (): void => {
      setSort(sort === name ? `-${name}` : name);
      setPage(1);
    };
    return {
      head: (
        <UnstyledButton fz="sm" fw={600} disabled={type === 'json'} onClick={resort}>
          {name}
          {sort === name && ' ↑'}
          {sort === `-${name}` && ' ↓'}
          <Text size="xs" c="dimmed" ta="inherit">
            {type}
          </Text>
        </UnstyledButton>
      ),
      cell: ({ values }) => <Cell dimension={dimension} value={values[name]} />,
      align: type === 'integer' || type === 'decimal' ? 'right' : undefined,
    };
  };
  const columns: Column<Row>[] = [
    ...object.dimensions.map(columnOf),
    { head: 'Version', cell: ({ version }) => version, align: 'right' },
  ];

  return (
    <Page wide title={object.name} intro={object.description} actions={box}>
      {id !== null && (
        <Pill size="md" flex="none" mr="auto" withRemoveButton onRemove={() => setAddress({})}>
          One record
        </Pill>
      )}
      <Loaded query={records}>
        {(page) => (
          <>
            {page.total_count === 0 ? (
              <Empty title="No records" />
            ) : (
              <DataTable columns={columns} rows={page.items} keyOf={(row) => row.id} />
            )}
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function RecordsPage(): ReactNode {
  const { name = '' } = useParams();
  const object = useRead('object_show', { object: name });
  return <Loaded query={object}>{(details) => <Records key={details.name} object={details} />}</Loaded>;
}

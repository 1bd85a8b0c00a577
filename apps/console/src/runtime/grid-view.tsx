import {
  ActionIcon,
  Alert,
  Button,
  Card,
  Group,
  Menu,
  Pagination,
  Skeleton,
  Stack,
  Text,
  TextInput,
  Title,
} from '@mantine/core';
import { useDebouncedCallback, useMediaQuery } from '@mantine/hooks';
import { ArrowDown, ArrowUp, ArrowUpDown, Download, Plus, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Input, Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { Filters } from './grid-filters';
import { RowCards, RowTable, type RowsProps } from './grid-rows';
import { useGridState } from './grid-state';
import { screenPath, usePlace, type Column } from './place';

interface GridViewProps {
  readonly name: string;
  readonly grid: RowsProps['grid'];
  readonly title: string;
  /** False where the screen's title says the same. */
  readonly titled: boolean;
  readonly record?: string;
}

const FORMATS = [
  ['xlsx', 'Excel workbook'],
  ['csv', 'CSV file'],
] as const;

/** A list of related records has tools only once it is too long to take in. */
const GLANCE = 5;

function ExportMenu({ query }: { query: Omit<Input<'runtime_export'>, 'format'> }): ReactNode {
  const exporting = useChange('runtime_export', ({ url }) => window.location.assign(url));
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="default" size={36} aria-label="Export" title="Export" loading={exporting.isPending}>
          <Download size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Export the matching rows</Menu.Label>
        {FORMATS.map(([format, label]) => (
          <Menu.Item key={format} onClick={() => exporting.mutate({ ...query, format })}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function SortMenu({
  columns,
  sort,
  onSort,
}: {
  columns: readonly Column[];
  sort?: string;
  onSort: (name: string) => void;
}): ReactNode {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="default" size={36} aria-label="Sort">
          <ArrowUpDown size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {columns.map(({ name, label, type }) => (
          <Menu.Item
            key={name}
            disabled={type === 'json'}
            onClick={() => onSort(name)}
            rightSection={sort === name ? <ArrowUp size={14} /> : sort === `-${name}` && <ArrowDown size={14} />}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Foot({
  of,
  narrow,
  onPage,
}: {
  of: Output<'grid_query'>;
  narrow: boolean;
  onPage: (page: number) => void;
}): ReactNode {
  const { page, per_page, total_count, total_is_estimate, items } = of;
  const first = (page - 1) * per_page;
  const pages = Math.max(
    Math.ceil(total_count / per_page),
    total_is_estimate && items.length === per_page ? page + 1 : page,
  );
  return (
    <Group className="run-foot" px="md" py="xs" justify="space-between">
      <Text size="sm" c="dimmed" role="status">
        {(first + 1).toLocaleString()}–{(first + items.length).toLocaleString()} of {total_is_estimate && 'about '}
        {total_count.toLocaleString()}
      </Text>
      <Pagination
        size={narrow ? 'md' : 'sm'}
        total={pages}
        value={page}
        onChange={onPage}
        withPages={!narrow}
        hideWithOnePage
        getControlProps={(control) => ({ 'aria-label': `${control} page` })}
      />
    </Group>
  );
}

export function GridView({ name, grid, title, titled, record }: GridViewProps): ReactNode {
  const { at, home } = usePlace();
  const narrow = useMediaQuery('(max-width: 36em)', false, { getInitialValueInEffect: false });
  const [state, change, touched] = useGridState(name);
  const { page, sort, keyword, where = [] } = state;
  const { link, adds } = grid;
  const query = {
    ...at,
    grid: grid.grid,
    view: grid.view,
    keyword,
    where: { and: [...where, ...(link ? [{ [link]: { eq: record } }] : [])] },
  };
  const { data, error, isPlaceholderData } = useRead('grid_query', { ...query, page, sort: sort ? [sort] : undefined });
  const search = useDebouncedCallback((typed: string) => change({ keyword: typed.trim() || undefined }), 250);

  const columns = data?.columns.filter((column) => column.name !== link) ?? [];
  const onSort = (by: string): void => change({ sort: sort === by ? `-${by}` : sort === `-${by}` ? undefined : by });
  const narrowed = keyword !== undefined || where.length > 0;
  const tools = !link || touched || (data?.total_count ?? 0) > GLANCE;
  const preset = link && record ? `?${new URLSearchParams({ [link]: record }).toString()}` : '';
  return (
    <Card p={0} component="section" aria-label={title}>
      <Group p="sm" pl={titled ? 'md' : 'sm'} gap="xs">
        {titled && (
          <Title order={2} size="h5" flex={narrow && tools ? '1 0 100%' : 1}>
            {title}
          </Title>
        )}
        {tools && grid.search && (
          <TextInput
            type="search"
            aria-label={`Search ${title}`}
            placeholder="Search"
            leftSection={<Search size={15} />}
            flex={narrow ? '1 0 100%' : '0 1 280px'}
            defaultValue={keyword}
            onChange={(event) => search(event.target.value)}
          />
        )}
        {tools && <Filters columns={columns} state={state} onChange={change} />}
        {tools && narrow && <SortMenu columns={columns} sort={sort} onSort={onSort} />}
        {tools && grid.export && <ExportMenu query={query} />}
        {adds && (
          <Button
            component={Link}
            to={screenPath(home, adds.screen) + preset}
            variant={link ? 'default' : 'filled'}
            px="sm"
            ml="auto"
            leftSection={<Plus size={15} />}
          >
            {adds.label}
          </Button>
        )}
      </Group>
      {error && (
        <Alert color="red" m="sm" mt={0} title="The rows could not be loaded">
          {error.message}
        </Alert>
      )}
      {!data && !error && <Skeleton h={160} m="sm" mt={0} w="auto" />}
      {data?.items.length === 0 && (
        <Stack className="run-row" align="center" gap={2} py={link ? 'lg' : 48}>
          <Text size="sm" c="dimmed" role="status">
            {narrowed ? 'Nothing matches.' : data.page > 1 ? 'There is nothing on this page.' : 'There are none yet.'}
          </Text>
          {data.page > 1 && (
            <Button variant="subtle" onClick={() => change({})}>
              Go to the first page
            </Button>
          )}
        </Stack>
      )}
      {data && data.items.length > 0 && (
        <div aria-busy={isPlaceholderData} style={{ opacity: isPlaceholderData ? 0.6 : 1 }}>
          {narrow ? (
            <RowCards {...{ grid, columns }} rows={data.items} />
          ) : (
            <RowTable {...{ grid, columns, sort, onSort }} rows={data.items} />
          )}
          {tools && <Foot of={data} narrow={narrow} onPage={(to) => change({ page: to })} />}
        </div>
      )}
    </Card>
  );
}

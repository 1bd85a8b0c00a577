import { ActionIcon, Anchor, Group, Menu, Table, Text, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { ArrowDown, ArrowUp, Ellipsis } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Output } from '../api/client';
import { Cell } from './cell';
import { formatted, isNumeric } from './formats';
import { screenPath, usePlace, type Column, type Component } from './place';
import { useTrigger } from './trigger';

type Row = Output<'grid_query'>['items'][number];

export interface RowsProps {
  readonly grid: NonNullable<Component['grid']>;
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

interface RowProps extends Omit<RowsProps, 'rows'> {
  readonly row: Row;
}

const CARD_FACTS = 4;

function RowMenu({ grid, columns: [first], row }: RowProps): ReactNode {
  const trigger = useTrigger();
  const { currency } = usePlace();
  const offers = grid.actions.filter(({ name }) => row.actions?.includes(name));
  if (offers.length === 0) return null;
  const name = first ? formatted(first, row.values[first.title ?? first.name], currency) : 'this row';
  return (
    <Menu position="bottom-end" width={180}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`} display="flex">
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {offers.map((offer) => (
          <Menu.Item key={offer.name} color={offer.archives ? 'red' : undefined} onClick={() => trigger(offer, row.id)}>
            {offer.label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** A row's first value is the link to its record, which is how a keyboard opens it. */
function RowTitle({ grid: { opens }, columns: [column], row }: RowProps): ReactNode {
  const { home } = usePlace();
  const cell = column && <Cell column={column} values={row.values} plain={opens !== undefined} />;
  if (opens === undefined) return cell;
  return (
    <Anchor component={Link} to={screenPath(home, opens, row.id)} inherit fw={550} c="var(--mantine-color-text)">
      {cell}
    </Anchor>
  );
}

/** A click anywhere else in the row opens it too. */
function useOpening({
  opens,
}: RowsProps['grid']): (row: Row) => { className?: string; onClick?: (event: MouseEvent<HTMLElement>) => void } {
  const { home } = usePlace();
  const navigate = useNavigate();
  return ({ id }) =>
    opens === undefined
      ? {}
      : {
          className: 'run-opens',
          onClick: ({ target, currentTarget }) => {
            const inRow = target instanceof Element && currentTarget.contains(target) && !target.closest('a, button');
            if (inRow && !window.getSelection()?.toString()) void navigate(screenPath(home, opens, id));
          },
        };
}

export function RowTable({
  rows,
  sort,
  onSort,
  ...of
}: RowsProps & { sort?: string; onSort: (name: string) => void }): ReactNode {
  const opening = useOpening(of.grid);
  const hasMenu = of.grid.actions.length > 0;
  const align = (column: Column): 'right' | undefined => (isNumeric(column) ? 'right' : undefined);
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table className="run-table" highlightOnHover tabularNums verticalSpacing={hasMenu ? 7 : 'xs'}>
        <Table.Thead>
          <Table.Tr h={38}>
            {of.columns.map((column) => {
              const { name, label, type } = column;
              const order = sort === name ? 'ascending' : sort === `-${name}` ? 'descending' : undefined;
              return (
                <Table.Th key={name} ta={align(column)} aria-sort={order} fz="xs" fw={600}>
                  <UnstyledButton className="run-sort" disabled={type === 'json'} onClick={() => onSort(name)}>
                    {label}
                    {order && (order === 'ascending' ? <ArrowUp size={13} /> : <ArrowDown size={13} />)}
                  </UnstyledButton>
                </Table.Th>
              );
            })}
            {hasMenu && (
              <Table.Th w={52} pos="relative">
                <VisuallyHidden>Actions</VisuallyHidden>
              </Table.Th>
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={row.id} {...opening(row)}>
              {of.columns.map((column, nth) => (
                <Table.Td key={column.name} ta={align(column)}>
                  {nth === 0 ? <RowTitle {...of} row={row} /> : <Cell column={column} values={row.values} />}
                </Table.Td>
              ))}
              {hasMenu && (
                <Table.Td px="xs">
                  <RowMenu {...of} row={row} />
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

/** On a phone a row is a card. Where it opens a record, its first few values are enough. */
export function RowCards({ rows, ...of }: RowsProps): ReactNode {
  const opening = useOpening(of.grid);
  return rows.map((row) => {
    const facts = of.columns.slice(1).filter(({ name }) => (row.values[name] ?? null) !== null);
    return (
      <Group
        key={row.id}
        {...opening(row)}
        className="run-row"
        px="md"
        py="sm"
        align="flex-start"
        wrap="nowrap"
        gap="xs"
      >
        <div style={{ flex: 1, minWidth: 0 }}>
          <Text component="div" className="value">
            <RowTitle {...of} row={row} />
          </Text>
          <dl className="run-facts" style={{ gap: 6, marginTop: 4 }}>
            {facts.slice(0, of.grid.opens === undefined ? undefined : CARD_FACTS).map((column) => (
              <div key={column.name} style={{ minWidth: 0 }}>
                <Text component="dt" size="xs" c="dimmed">
                  {column.label}
                </Text>
                <Text component="dd" size="sm" truncate mt={0}>
                  <Cell column={column} values={row.values} plain={of.grid.opens !== undefined} />
                </Text>
              </div>
            ))}
          </dl>
        </div>
        <RowMenu {...of} row={row} />
      </Group>
    );
  });
}

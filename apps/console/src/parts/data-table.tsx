import { Card, Table } from '@mantine/core';
import type { ReactNode } from 'react';

export interface Column<Row> {
  readonly head: ReactNode;
  readonly cell: (row: Row) => ReactNode;
  readonly align?: 'right';
  readonly width?: number;
}

interface DataTableProps<Row> {
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string;
  /** Gives each column the width of its values, so that no number or date is broken across lines. */
  readonly roomy?: boolean;
}

/** On a phone each row is a list of its values. A roomy table, or one with controls in its head, scrolls instead. */
export function DataTable<Row>({ columns, rows, keyOf, roomy }: DataTableProps<Row>): ReactNode {
  const stacks = !roomy && columns.length > 2 && columns.every(({ head }) => typeof head === 'string');
  return (
    <Card p={0} className={stacks ? 'stacks' : undefined}>
      <Table.ScrollContainer minWidth={columns.length * 110} type="native">
        <Table highlightOnHover tabularNums w={roomy ? 'max-content' : undefined} miw="100%">
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ head, align, width }, index) => (
                <Table.Th key={index} ta={align} w={width}>
                  {head}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={keyOf(row)}>
                {columns.map(({ head, cell, align }, index) => (
                  <Table.Td key={index} ta={align} maw={roomy ? 380 : undefined} data-head={stacks ? head : undefined}>
                    {cell(row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Card>
  );
}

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
}

/** A table that scrolls sideways on a narrow screen. */
export function DataTable<Row>({ columns, rows, keyOf }: DataTableProps<Row>): ReactNode {
  return (
    <Card p={0}>
      <Table.ScrollContainer minWidth={columns.length * 110} type="native">
        <Table highlightOnHover tabularNums>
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
                {columns.map(({ cell, align }, index) => (
                  <Table.Td key={index} ta={align}>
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

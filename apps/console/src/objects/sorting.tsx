import { Text, UnstyledButton } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Column } from '../parts/data-table';
import type { Dimension, Row } from './object';

interface Sorting {
  readonly sort: string[] | undefined;
  /** A dimension's column, whose head sorts by it. */
  readonly columnOf: (dimension: Dimension, cell: (row: Row) => ReactNode) => Column<Row>;
}

export function useSorting(onSort: () => void): Sorting {
  const [sort, setSort] = useState<string>();
  const columnOf: Sorting['columnOf'] = ({ name, type }, cell) => {
    const resort = (): void => {
      setSort(sort === name ? `-${name}` : name);
      onSort();
    };
    const head = (
      <UnstyledButton fz="sm" fw={600} ta="inherit" disabled={type === 'json'} onClick={resort}>
        {name}
        {sort === name && ' ↑'}
        {sort === `-${name}` && ' ↓'}
        <Text size="xs" c="dimmed" ta="inherit">
          {type}
        </Text>
      </UnstyledButton>
    );
    return { head, cell, align: type === 'integer' || type === 'decimal' ? 'right' : undefined };
  };
  return { sort: sort === undefined ? undefined : [sort], columnOf };
}

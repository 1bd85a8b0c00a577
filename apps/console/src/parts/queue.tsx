import { Card, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** A link to things that wait, if any do. */
export function Queue({
  to,
  count = 0,
  one,
  many,
}: {
  to: string;
  count?: number;
  one: string;
  many: string;
}): ReactNode {
  if (count <= 0) return null;
  return (
    <Card component={Link} to={to}>
      <Text fw={600}>
        {count.toLocaleString()} {count === 1 ? one : many}
      </Text>
    </Card>
  );
}

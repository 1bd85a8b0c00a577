import { Card, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Empty({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }): ReactNode {
  return (
    <Card py={48}>
      <Stack align="center" gap="xs" ta="center">
        <Text fw={600}>{title}</Text>
        {hint && (
          <Text c="dimmed" size="sm" maw={440}>
            {hint}
          </Text>
        )}
        {children}
      </Stack>
    </Card>
  );
}

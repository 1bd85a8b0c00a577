import { Alert, Card, Code, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface DeclaredCardProps {
  readonly of: { readonly name: string; readonly path: string | null; readonly problem?: string };
  readonly badges?: ReactNode;
  readonly children: ReactNode;
}

export function DeclaredCard({ of: { name, path, problem }, badges, children }: DeclaredCardProps): ReactNode {
  return (
    <Card component="article" aria-label={name} p={0}>
      <Group gap="xs" px="md" py="sm">
        <Text fw={600}>{name}</Text>
        {path && <Code>{path}</Code>}
        <Group gap={4} ml="auto">
          {badges}
        </Group>
      </Group>
      {problem === undefined ? (
        children
      ) : (
        <Alert color="red" radius={0} title="Its file cannot be read">
          {problem}
        </Alert>
      )}
    </Card>
  );
}

import { Button, Group } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { ConfirmButton } from '../parts/confirm-button';

/** Ends a table's row: change it, or remove it after a question. */
export function RowActions({
  onChange,
  ...removal
}: { onChange: () => void } & ComponentProps<typeof ConfirmButton>): ReactNode {
  return (
    <Group gap={4} justify="flex-end" wrap="nowrap">
      <Button size="compact-sm" variant="subtle" onClick={onChange}>
        Change
      </Button>
      <ConfirmButton {...removal} />
    </Group>
  );
}

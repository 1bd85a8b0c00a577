import { Button, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';

interface DialogProps {
  readonly title: string;
  readonly busy: boolean;
  /** Gets the values of the fields that have a `name`. */
  readonly onSubmit: (valueOf: (name: string) => string) => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A small form in a dialog. */
export function Dialog({ title, busy, onSubmit, onClose, children }: DialogProps): ReactNode {
  return (
    <Modal opened onClose={onClose} title={title} size="lg" closeButtonProps={{ 'aria-label': 'Close' }}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const data = new FormData(event.currentTarget);
          onSubmit((name) =>
            data
              .getAll(name)
              .filter((value) => typeof value === 'string')
              .join()
              .trim(),
          );
        }}
      >
        <Stack gap="sm">
          {children}
          <Group justify="flex-end" gap="xs" mt="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={busy}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

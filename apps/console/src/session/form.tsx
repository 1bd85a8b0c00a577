import { Button, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';

/** Reads what was entered in a form's field of this name. */
export interface Fields {
  text(name: string): string;
  /** The words of a field that lists things with commas, spaces or new lines between. */
  list(name: string): string[];
}

export interface FormProps {
  readonly action: string;
  readonly busy: boolean;
  readonly onSubmit: (fields: Fields) => void;
  readonly children: ReactNode;
}

function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  const text = (name: string): string => {
    const value = data.get(name);
    return typeof value === 'string' ? value.trim() : '';
  };
  return {
    text,
    list: (name) =>
      text(name)
        .split(/[\s,;]+/)
        .filter(Boolean),
  };
}

export function Form({ action, busy, onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(fieldsOf(event.currentTarget));
      }}
    >
      <Stack gap="sm">
        {children}
        <Group>
          <Button type="submit" loading={busy}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function FormDialog({
  title,
  opened,
  onClose,
  ...form
}: FormProps & { title: string; opened: boolean; onClose: () => void }): ReactNode {
  return (
    <Modal title={title} opened={opened} onClose={onClose}>
      <Form {...form} />
    </Modal>
  );
}

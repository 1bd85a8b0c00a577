import { ActionIcon, Card, Divider, Group, Text } from '@mantine/core';
import { ArrowUp, Pencil } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { ConfirmButton } from '../parts/confirm-button';

interface ItemListProps {
  readonly items: readonly { readonly name: string; readonly label: string; readonly about: string }[];
  readonly onEdit: (name: string) => void;
  readonly onMove: (name: string, before: string) => void;
  readonly onRemove: (name: string) => void;
}

/** A form's fields or a screen's components, in order. */
export function ItemList({ items, onEdit, onMove, onRemove }: ItemListProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <Card p={0}>
      {items.map(({ name, label, about }, nth) => {
        const above = items[nth - 1]?.name;
        return (
          <Fragment key={name}>
            {nth > 0 && <Divider />}
            <Group px="md" py="xs" gap={4} wrap="nowrap" role="group" aria-label={label}>
              <div style={{ flex: 1, minWidth: 0 }}>
                <Text size="sm" fw={500}>
                  {label}
                </Text>
                <Text size="xs" c="dimmed" className="value">
                  {about}
                </Text>
              </div>
              {above !== undefined && (
                <ActionIcon variant="subtle" color="gray" aria-label="Move up" onClick={() => onMove(name, above)}>
                  <ArrowUp size={15} />
                </ActionIcon>
              )}
              <ActionIcon variant="subtle" color="gray" aria-label="Edit" onClick={() => onEdit(name)}>
                <Pencil size={15} />
              </ActionIcon>
              <ConfirmButton
                label="Remove"
                question={`${label} will be gone from the next version.`}
                onConfirm={() => onRemove(name)}
              />
            </Group>
          </Fragment>
        );
      })}
    </Card>
  );
}

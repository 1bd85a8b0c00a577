import { Anchor, Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { textOf, Value } from '../parts/value';
import { colorOf, formatted } from './formats';
import { screenPath, usePlace, type Column } from './place';

interface CellProps {
  readonly column: Column;
  readonly values: Readonly<Record<string, unknown>>;
  /** Inside a link, it cannot have one of its own. */
  readonly plain?: boolean;
}

export function Cell({ column, values, plain }: CellProps): ReactNode {
  const { home, currency } = usePlace();
  const { name, type, title, screen } = column;
  const value = values[name] ?? null;
  if (value === null) return <Value of={null} />;
  const text = formatted(column, type === 'reference' ? values[title ?? ''] : value, currency);
  if (type === 'choice') return <Badge color={colorOf(column, text)}>{text}</Badge>;
  if (type === 'reference' && (values[title ?? ''] ?? null) === null) {
    return (
      <Text span inherit c="dimmed">
        Not shown
      </Text>
    );
  }
  if (!plain && screen !== undefined) {
    return (
      <Anchor component={Link} to={screenPath(home, screen, textOf(value))} inherit>
        <bdi>{text}</bdi>
      </Anchor>
    );
  }
  if (plain || (type !== 'email' && type !== 'url')) return <bdi>{text}</bdi>;
  return (
    <Anchor
      href={type === 'url' ? text : `mailto:${encodeURIComponent(text).replace('%40', '@')}`}
      target="_blank"
      rel="noreferrer"
      inherit
    >
      {text.replace(/^https?:\/\//, '')}
    </Anchor>
  );
}

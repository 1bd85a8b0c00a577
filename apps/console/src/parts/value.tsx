import { Anchor, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';

const SHORT = 200;

export function textOf(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A user's value, always as text. A long one opens on request. */
export function Value({ of }: { of: unknown }): ReactNode {
  const [whole, setWhole] = useState(false);
  if (of === null || of === undefined)
    return (
      <Text span inherit c="dimmed" aria-label="empty">
        —
      </Text>
    );
  const text = textOf(of);
  if (whole || text.length <= SHORT) return <span className="value">{text}</span>;
  return (
    <span className="value">
      {text.slice(0, SHORT)}…{' '}
      <Anchor component="button" inherit onClick={() => setWhole(true)}>
        show all {text.length.toLocaleString()} characters
      </Anchor>
    </span>
  );
}

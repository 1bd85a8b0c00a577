import { PasswordInput } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Whether there is a value already, which stays unless one is typed. */
  readonly stored?: boolean;
  readonly optional?: boolean;
}

export function SecretInput({ label, value, onChange, stored = false, optional = false }: Props): ReactNode {
  return (
    <PasswordInput
      label={label}
      description="Your browser seals it. No agent, app or page can read it back."
      placeholder={stored ? 'Stored. Type to replace it.' : ''}
      autoComplete="new-password"
      required={!stored && !optional}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

import { Checkbox, Code, Stack } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly hosts: readonly string[];
  readonly confirmed: readonly string[];
  readonly onChange: (confirmed: string[]) => void;
}

export const allConfirmed = (hosts: readonly string[], confirmed: readonly string[]): boolean =>
  hosts.every((host) => confirmed.includes(host));

/** An agent may have suggested the hosts, so none starts out ticked. */
export function HostConfirmation({ hosts, confirmed, onChange }: Props): ReactNode {
  if (hosts.length === 0) return null;
  return (
    <Checkbox.Group
      label="Confirm each host"
      description="The secret is sent to these hosts and no other. Tick one only if it belongs to the service."
      value={[...confirmed]}
      onChange={onChange}
    >
      <Stack gap="xs" mt="xs">
        {hosts.map((host) => (
          <Checkbox key={host} value={host} label={<Code>{host}</Code>} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}

import { Autocomplete } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';

/** A field for a member's address, which suggests members as it is typed. */
export function MemberField({
  name,
  label,
  initial = '',
  anyKind,
}: {
  name: string;
  label: string;
  initial?: string;
  anyKind?: boolean;
}): ReactNode {
  const [typed, setTyped] = useState(initial);
  const [keyword] = useDebouncedValue(typed, 200);
  const found = useRead('member_search', { keyword, kind: anyKind ? undefined : 'person', per_page: 6 });
  return (
    <Autocomplete
      {...{ name, label }}
      required
      placeholder="Email address"
      openOnFocus={false}
      value={typed}
      onChange={setTyped}
      data={found.data?.items.map(({ email }) => email).filter((email) => email !== typed) ?? []}
      filter={({ options }) => options}
    />
  );
}

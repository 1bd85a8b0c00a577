import { Group, Pagination, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface PageNumbers {
  readonly page: number;
  readonly per_page: number;
  readonly total_count: number;
  readonly total_is_estimate?: boolean;
}

export function Pager({ of, onChange }: { of: PageNumbers; onChange: (page: number) => void }): ReactNode {
  const { page, per_page, total_count, total_is_estimate } = of;
  if (total_count <= per_page && page === 1) return null;
  return (
    <Group justify="space-between">
      <Text c="dimmed" size="sm">
        {total_is_estimate && 'About '}
        {total_count.toLocaleString()} in all
      </Text>
      <Pagination size="sm" total={Math.ceil(total_count / per_page)} value={page} onChange={onChange} />
    </Group>
  );
}

export interface Searching {
  readonly params: { readonly keyword?: string; readonly page: number };
  readonly setPage: (page: number) => void;
  /** The search field. Typing in it goes back to the first page. */
  readonly box: ReactNode;
}

export function useSearching(label: string): Searching {
  const [typed, setTyped] = useState('');
  const [keyword] = useDebouncedValue(typed.trim(), 250);
  const [page, setPage] = useState(1);
  const box = (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      value={typed}
      onChange={(event) => {
        setTyped(event.target.value);
        setPage(1);
      }}
    />
  );
  return { params: { keyword: keyword || undefined, page }, setPage, box };
}

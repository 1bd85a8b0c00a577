import { NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';

export interface TabProps {
  readonly app: Output<'app_show'>;
}

/** A choice among branches, or of none of them, which the first label stands for. */
export function useBranchChoice(none: string, branches: readonly { name: string }[]): [string | undefined, ReactNode] {
  const [chosen, choose] = useState('');
  const data = [{ value: '', label: none }, ...branches.map(({ name }) => ({ value: name, label: name }))];
  return [
    branches.find(({ name }) => name === chosen)?.name,
    <NativeSelect aria-label="Branch" data={data} value={chosen} onChange={(event) => choose(event.target.value)} />,
  ];
}

export function useSiteChoice({ branches }: TabProps['app']): [string | undefined, ReactNode] {
  return useBranchChoice(
    'Production',
    branches.filter(({ preview_url }) => preview_url !== null),
  );
}

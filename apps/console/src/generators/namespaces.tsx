import { Anchor, Badge, SimpleGrid, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { DeclaredCard } from './declared-card';

type Page = Output<'app_page_search'>['items'][number];

interface NamespacesProps {
  readonly on: Input<'app_namespace_search'>;
  /** Where this code is served, if it is. */
  readonly url?: string | null;
}

const ADMITTED: Record<string, string> = { workspace: 'Members', password: 'Password', token: 'Token', none: 'Anyone' };

const rowOf = ({ name, title, path, model }: Page, url: NamespacesProps['url']): ReactNode[] => [
  title || name,
  // The path is the app's own text, which without a slash could name another host.
  url && path?.startsWith('/') ? (
    <Anchor href={url + path} target="_blank" rel="noreferrer" size="sm">
      {path}
    </Anchor>
  ) : (
    path
  ),
  <Text size="sm" c="dimmed">
    {model}
  </Text>,
];

export function Namespaces({ on, url }: NamespacesProps): ReactNode {
  const pages = useRead('app_page_search', on).data?.items ?? [];
  return (
    <Loaded query={useRead('app_namespace_search', on)}>
      {({ items }) => (
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          {items.map((namespace) => {
            const own = pages.filter((page) => page.namespace === namespace.name);
            const ways = [...namespace.sign_in, ...(namespace.sign_up ? ['Open sign-up'] : [])];
            const badges = ways.map((way) => (
              <Badge key={way} color={way === 'workspace' ? 'gray' : 'orange'}>
                {ADMITTED[way] ?? way}
              </Badge>
            ));
            return (
              <DeclaredCard key={namespace.name} of={namespace} badges={badges}>
                <Table data={{ body: own.length > 0 ? own.map((page) => rowOf(page, url)) : [['No pages']] }} />
              </DeclaredCard>
            );
          })}
        </SimpleGrid>
      )}
    </Loaded>
  );
}

import { Checkbox, Group, NativeSelect, Pill, SimpleGrid } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { Pager, useSearching } from '../parts/paging';
import { ArtifactCard } from './artifact-card';
import { KINDS, type Artifact } from './kinds';

interface Filter {
  readonly kind?: Artifact['kind'];
  readonly tag?: string;
  readonly archived?: boolean;
}

const KIND_CHOICES = [
  { value: '', label: 'All kinds' },
  ...Object.entries(KINDS).map(([value, { label }]) => ({ value, label })),
];

export function ArtifactsPage(): ReactNode {
  const { params, setPage, box } = useSearching('Find an artifact');
  const [filter, setFilter] = useState<Filter>({});
  const artifacts = useRead('artifact_search', { ...params, ...filter, per_page: 24 });
  const narrow = (change: Filter): void => {
    setFilter({ ...filter, ...change });
    setPage(1);
  };
  return (
    <Page title="Artifacts" intro="Pages, documents, slides, charts and sheets, each with a link." actions={box} wide>
      <Group>
        <NativeSelect
          aria-label="Kind"
          data={KIND_CHOICES}
          onChange={({ target }) => narrow({ kind: (target.value || undefined) as Filter['kind'] })}
        />
        <Checkbox label="Archived" onChange={({ target }) => narrow({ archived: target.checked })} />
        {filter.tag !== undefined && (
          <Pill withRemoveButton onRemove={() => narrow({ tag: undefined })}>
            {filter.tag}
          </Pill>
        )}
      </Group>
      <Loaded query={artifacts}>
        {(page) => (
          <>
            {page.total_count === 0 && (
              <Empty title="No artifacts" hint="Ask a connected agent for a document, slides, a chart or a sheet." />
            )}
            <SimpleGrid cols={{ base: 1, xs: 2, md: 3, xl: 4 }}>
              {page.items.map((artifact) => (
                <ArtifactCard key={artifact.id} artifact={artifact} onTag={(tag) => narrow({ tag })} />
              ))}
            </SimpleGrid>
            <Pager of={page} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

import { SimpleGrid, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { DeclaredCard } from './declared-card';

type Model = Output<'app_model_search'>['items'][number];

function rowOf({ indexes }: Model, attribute: Model['attributes'][number]): ReactNode[] {
  const { name, type, to, options, required, unique } = attribute;
  const rules = [
    required && 'required',
    unique && 'unique',
    indexes.some((names) => names.includes(name)) && 'indexed',
    attribute.default !== undefined && `default ${JSON.stringify(attribute.default)}`,
  ];
  return [
    name,
    to === undefined ? (options?.join(', ') ?? type) : `→ ${to}`,
    <Text size="sm" c="dimmed">
      {rules.filter(Boolean).join(', ')}
    </Text>,
  ];
}

export function Models({ on }: { on: Input<'app_model_search'> }): ReactNode {
  return (
    <Loaded query={useRead('app_model_search', on)}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty title="No models" hint="Ask a connected agent to generate one." />
        ) : (
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            {items.map((model) => (
              <DeclaredCard key={model.name} of={model}>
                <Table data={{ body: model.attributes.map((attribute) => rowOf(model, attribute)) }} />
              </DeclaredCard>
            ))}
          </SimpleGrid>
        )
      }
    </Loaded>
  );
}

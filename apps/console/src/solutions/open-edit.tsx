import { Card, Group, Indicator, ScrollArea, Stack, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { Diff } from '../parts/diff';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';
import type { Solution } from './solution';

/** An edit that runs out of time changes no row, so no signal tells of it. */
const RECHECK_MS = 15_000;

export function OpenEdit({
  edit: { edit, person, client, began_at },
}: {
  edit: NonNullable<Solution['open_edit']>;
}): ReactNode {
  const [page, setPage] = useState(1);
  const queries = useQueryClient();
  const preview = useRead('solution_edit_preview', { edit, page }).data;
  const close = useChange('solution_edit_rollback');
  useInterval(() => void queries.invalidateQueries({ queryKey: ['solution_show'] }), RECHECK_MS, { autoInvoke: true });
  return (
    <Card component="section" aria-label="Open edit" bd="1px solid var(--mantine-color-orange-4)">
      <Stack gap="sm">
        <Group gap="sm">
          <Indicator processing color="orange" size={8} mx={4} zIndex={1} />
          <Text size="sm" flex="1 1 240px" className="value">
            <b>{client ?? person}</b> is editing{client !== null && ` for ${person}`}. It began <When time={began_at} />
            , and nothing is saved yet.
          </Text>
          <ConfirmButton
            label="Close the edit"
            question="All that it has staged will be discarded."
            onConfirm={() => close.mutate({ edit })}
          />
        </Group>
        {preview && preview.total_count > 0 && (
          <>
            <ScrollArea.Autosize mah={420} fz="sm">
              <Diff
                changes={preview.items.map(({ name, ...change }) => ({
                  ...change,
                  id: `${change.kind} ${name}`,
                  label: name,
                  version: 0,
                }))}
              />
            </ScrollArea.Autosize>
            <Pager of={preview} onChange={setPage} />
          </>
        )}
      </Stack>
    </Card>
  );
}

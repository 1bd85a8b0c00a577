import { Button, Group, Stack, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { ConfirmButton } from '../parts/confirm-button';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { localTime } from '../parts/when';
import type { TabProps } from './branch-choice';

const REASONS = { requested: 'Asked for', promotion: 'Before a promotion', restore: 'Before a restore' };

export function BackupsTab({ app: { name: app } }: TabProps): ReactNode {
  const [page, setPage] = useState(1);
  const [moment, setMoment] = useState('');
  const backups = useRead('app_backup_search', { app, page });
  const backUp = useChange('app_backup_create');
  const restore = useChange('app_database_restore', ({ restored_to }) =>
    notifications.show({ message: `Restored to ${localTime(restored_to)}.` }),
  );
  return (
    <Stack>
      <Group align="flex-end">
        <TextInput
          label="Go back to"
          type="datetime-local"
          step={1}
          value={moment}
          onChange={(event) => setMoment(event.target.value)}
        />
        {moment && (
          <ConfirmButton
            label="Restore"
            question={`Production's database goes back to ${localTime(moment)}. What it holds now is kept as a backup.`}
            onConfirm={() => restore.mutate({ app, at: new Date(moment).toISOString() })}
          />
        )}
        <Button ml="auto" variant="default" loading={backUp.isPending} onClick={() => backUp.mutate({ app })}>
          Back up now
        </Button>
      </Group>
      <Loaded query={backups}>
        {(found) =>
          found.total_count === 0 ? (
            <Empty title="No backups yet" hint="Each promotion and each restore makes one." />
          ) : (
            <>
              <DataTable
                rows={found.items}
                keyOf={({ id }) => id}
                columns={[
                  { head: 'Made', cell: ({ at }) => localTime(at) },
                  { head: 'Why', cell: ({ reason }) => REASONS[reason] },
                  {
                    head: 'Size',
                    align: 'right',
                    cell: ({ bytes }) => `${Math.ceil(bytes / 1024).toLocaleString()} KB`,
                  },
                ]}
              />
              <Pager of={found} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}

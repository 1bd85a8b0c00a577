import { Badge, Button, Code, Group, Modal, Stack, Text, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange, useRead } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { localTime } from '../parts/when';
import type { TabProps } from './branch-choice';

const COLORS = { running: 'blue', succeeded: 'teal', failed: 'red', skipped: 'gray' };

function RunLog({ app, id }: { app: string; id: string }): ReactNode {
  return (
    <Loaded query={useRead('app_schedule_run_show', { app, id })}>
      {({ log, error }) => <Code block>{log.join('\n') || (error ?? 'It printed nothing.')}</Code>}
    </Loaded>
  );
}

function Runs({ app }: { app: string }): ReactNode {
  const [page, setPage] = useState(1);
  const [shown, show] = useState<string>();
  return (
    <Loaded query={useRead('app_schedule_run_search', { app, page })}>
      {(found) =>
        found.total_count > 0 && (
          <>
            <Title order={2} size="h4">
              Runs
            </Title>
            <DataTable
              rows={found.items}
              keyOf={({ id }) => id}
              columns={[
                { head: 'Began', cell: ({ started_at }) => localTime(started_at) },
                { head: 'Schedule', cell: ({ name, branch }) => (branch === null ? name : `${name}, in ${branch}`) },
                { head: 'Why', cell: ({ due_at }) => (due_at === null ? 'Triggered' : 'Due') },
                { head: 'Outcome', cell: ({ outcome }) => <Badge color={COLORS[outcome]}>{outcome}</Badge> },
                {
                  head: 'Error',
                  cell: ({ error }) => (
                    <Text size="sm" lineClamp={1}>
                      {error}
                    </Text>
                  ),
                },
                {
                  head: '',
                  align: 'right',
                  cell: ({ id }) => (
                    <Button size="compact-sm" variant="subtle" onClick={() => show(id)}>
                      Log
                    </Button>
                  ),
                },
              ]}
            />
            <Pager of={found} onChange={setPage} />
            <Modal title="Log" size="xl" opened={shown !== undefined} onClose={() => show(undefined)}>
              {shown !== undefined && <RunLog app={app} id={shown} />}
            </Modal>
          </>
        )
      }
    </Loaded>
  );
}

export function SchedulesTab({ app: { name: app, schedules } }: TabProps): ReactNode {
  const [pause, resume] = [useChange('app_schedule_pause'), useChange('app_schedule_resume')];
  const trigger = useChange('app_schedule_trigger');
  return (
    <Stack>
      {schedules.length === 0 ? (
        <Empty title="No schedules" hint="An agent adds one on a branch. It runs once that is promoted." />
      ) : (
        <DataTable
          rows={schedules}
          keyOf={({ name }) => name}
          columns={[
            { head: 'Name', cell: ({ name }) => name },
            { head: 'When', cell: ({ cron }) => <Code>{cron}</Code> },
            { head: 'Time zone', cell: ({ time_zone }) => time_zone },
            {
              head: 'Next, in your time',
              cell: ({ next_at }) => (next_at ? localTime(next_at) : <Badge color="gray">Paused</Badge>),
            },
            {
              head: '',
              align: 'right',
              cell: ({ name, paused }) => (
                <Group gap="xs" justify="flex-end" wrap="nowrap">
                  <Button
                    size="compact-sm"
                    variant="subtle"
                    loading={trigger.isPending && trigger.variables.name === name}
                    onClick={() => trigger.mutate({ app, name })}
                  >
                    Run now
                  </Button>
                  <Button
                    size="compact-sm"
                    variant="subtle"
                    onClick={() => (paused ? resume : pause).mutate({ app, name })}
                  >
                    {paused ? 'Resume' : 'Pause'}
                  </Button>
                </Group>
              ),
            },
          ]}
        />
      )}
      <Runs app={app} />
    </Stack>
  );
}

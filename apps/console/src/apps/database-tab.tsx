import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useChange } from '../api/hooks';
import { DataTable } from '../parts/data-table';
import { Value } from '../parts/value';
import { useSiteChoice, type TabProps } from './branch-choice';

const TABLES = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'";

export function DatabaseTab({ app }: TabProps): ReactNode {
  const [branch, choice] = useSiteChoice(app);
  const [sql, setSql] = useState(TABLES);
  const [result, setResult] = useState<Output<'app_sql_run'>>();
  const run = useChange('app_sql_run', setResult);
  const submit = (): void => {
    setResult(undefined);
    run.mutate({ app: app.name, branch, sql });
  };
  return (
    <Stack>
      <Textarea label="SQL" rows={4} spellCheck={false} value={sql} onChange={(event) => setSql(event.target.value)} />
      <Group>
        {choice}
        <Button loading={run.isPending} onClick={submit}>
          Run
        </Button>
        {result && (
          <Text size="sm" c="dimmed">
            Rows {result.truncated ? 'shown, of more' : 'returned'}: {result.rows.length}. Changed: {result.changes}.
          </Text>
        )}
      </Group>
      {result && result.columns.length > 0 && (
        <DataTable<[number, Record<string, unknown>]>
          rows={[...result.rows.entries()]}
          keyOf={([index]) => String(index)}
          columns={result.columns.map((name) => ({ head: name, cell: ([, row]) => <Value of={row[name]} /> }))}
        />
      )}
    </Stack>
  );
}

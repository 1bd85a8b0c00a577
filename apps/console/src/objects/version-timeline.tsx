import { Anchor, Button, Card, Checkbox, Code, Group, Stack, Text, Timeline } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { FieldChanges } from '../parts/diff';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/paging';
import { When } from '../parts/when';

type Version = Output<'version_search'>['items'][number];

interface Reverting {
  readonly current: number;
  readonly archived: boolean;
  readonly run: (version: number) => void;
}

function Author({ of: { person, client, grant, tool, at, correlation_id } }: { of: Version }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {grant !== null && (
        <>
          <Anchor component={Link} to={`/clients/${grant}`} inherit>
            <bdi>{client}</bdi>
          </Anchor>
          {' for '}
        </>
      )}
      {person ?? 'The operator'} · <Code fz="xs">{tool}</Code> ·{' '}
      <Anchor component={Link} to={`/audit?call=${correlation_id}`} inherit>
        <When time={at} />
      </Anchor>
    </Text>
  );
}

function Comparison({ uri, from, to }: { uri: string; from: number; to: number }): ReactNode {
  const comparison = useRead('version_compare', { uri, from, to });
  return (
    <Card p="sm" component="section" aria-label="Comparison" pos="sticky" top={60} style={{ zIndex: 1 }} shadow="sm">
      <Text fw={600} size="sm">
        From version {from} to version {to}
      </Text>
      <Loaded query={comparison}>
        {({ fields }) =>
          fields.length > 0 ? <FieldChanges action="update" fields={fields} /> : <Text size="sm">Nothing differs.</Text>
        }
      </Loaded>
    </Card>
  );
}

/** The versions of any governed thing. Ticking two compares them. */
export function VersionTimeline({ uri, revert }: { uri: string; revert?: Reverting }): ReactNode {
  const [page, setPage] = useState(1);
  const [ticked, setTicked] = useState<readonly number[]>([]);
  const versions = useRead('version_search', { uri, page });
  const tick = (version: number, on: boolean): void =>
    setTicked(on ? [...ticked.slice(-1), version] : ticked.filter((other) => other !== version));

  const itemOf = (item: Version): ReactNode => {
    const { version, action, fields } = item;
    const isCurrent = version === revert?.current;
    return (
      <Timeline.Item key={version}>
        <Group gap="xs" mt={-4}>
          <Text fw={600} size="sm" mr="auto">
            Version {version}
            {action === 'archive' && ', archived'}
          </Text>
          {revert && (isCurrent ? revert.archived : action !== 'archive') && (
            <Button size="compact-xs" variant="light" onClick={() => revert.run(version)}>
              {isCurrent ? 'Bring back' : `Revert to ${version}`}
            </Button>
          )}
          <Checkbox
            size="xs"
            label="Compare"
            aria-label={`Compare version ${version}`}
            checked={ticked.includes(version)}
            onChange={(event) => tick(version, event.target.checked)}
          />
        </Group>
        <Author of={item} />
        {action !== 'archive' && <FieldChanges action={action} fields={fields} />}
      </Timeline.Item>
    );
  };

  return (
    <Stack>
      {ticked.length === 2 && <Comparison uri={uri} from={Math.min(...ticked)} to={Math.max(...ticked)} />}
      <Loaded query={versions}>
        {(found) => (
          <>
            <Timeline bulletSize={12} lineWidth={2} mt="xs">
              {found.items.map(itemOf)}
            </Timeline>
            <Pager of={found} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

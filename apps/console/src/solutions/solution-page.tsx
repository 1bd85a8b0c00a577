import { Alert, Button, Group, Switch, Tabs } from '@mantine/core';
import { Snowflake } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { useChange, useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { RunList } from '../runtime/run-list';
import { EnvironmentsTab } from './environments-tab';
import { FormsTab } from './forms-tab';
import { MapTab } from './map-tab';
import { OpenEdit } from './open-edit';
import { ScreensTab } from './screens-tab';
import { SettingsTab } from './settings-tab';
import type { TabProps } from './solution';
import { VersionsTab } from './versions-tab';

const RunsTab = ({ solution }: TabProps): ReactNode => (
  <RunList search={{ solution: solution.name }} empty="No action has run yet" />
);

const TABS = {
  Map: MapTab,
  Forms: FormsTab,
  Screens: ScreensTab,
  Environments: EnvironmentsTab,
  Versions: VersionsTab,
  Runs: RunsTab,
  Settings: SettingsTab,
};

function Actions({ solution: { name, frozen, environments } }: TabProps): ReactNode {
  const freeze = useChange('solution_freeze_set');
  const url = environments.find((environment) => environment.name === 'current')?.url;
  return (
    <Group>
      <Switch
        label="Freeze for agents"
        checked={frozen}
        onChange={() => freeze.mutate({ solution: name, frozen: !frozen })}
      />
      {url && (
        <Button component={Link} to={new URL(url).pathname} variant="default">
          Try it
        </Button>
      )}
    </Group>
  );
}

export default function SolutionPage(): ReactNode {
  const { name = '' } = useParams();
  const [query, setQuery] = useSearchParams();
  return (
    <Loaded query={useRead('solution_show', { solution: name })}>
      {(solution) => (
        <Page
          title={solution.label ?? solution.name}
          intro={solution.description ?? `Version ${solution.version}`}
          actions={<Actions solution={solution} />}
        >
          {solution.frozen && (
            <Alert color="cyan" icon={<Snowflake size={18} />}>
              Agents cannot change this solution or the definitions of its objects. People still can.
            </Alert>
          )}
          {solution.open_edit && <OpenEdit key={solution.open_edit.edit} edit={solution.open_edit} />}
          <Tabs value={query.get('tab') ?? 'Map'} onChange={(tab) => tab && setQuery({ tab })} keepMounted={false}>
            <Tabs.List mb="md">
              {Object.keys(TABS).map((tab) => (
                <Tabs.Tab key={tab} value={tab}>
                  {tab}
                </Tabs.Tab>
              ))}
            </Tabs.List>

            {Object.entries(TABS).map(([tab, Panel]) => (
              <Tabs.Panel key={tab} value={tab}>
                <Panel solution={solution} />
              </Tabs.Panel>
            ))}
          </Tabs>
        </Page>
      )}
    </Loaded>
  );
}

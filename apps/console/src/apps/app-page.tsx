import { Code, Group, Tabs, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router';
import type { Output } from '../api/client';
import { useChange, useRead } from '../api/hooks';
import { ListingTab } from '../directory/listing-tab';
import { StructureTab } from '../generators/structure-tab';
import { ConfirmButton } from '../parts/confirm-button';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { BackupsTab } from './backups-tab';
import { BranchesTab } from './branches-tab';
import { CodeTab } from './code-tab';
import { SiteLink } from './code-view';
import { DatabaseTab } from './database-tab';
import { DeploymentsTab } from './deployments-tab';
import { LogsTab } from './logs-tab';
import { SchedulesTab } from './schedules-tab';
import { SettingsTab } from './settings-tab';
import { WebhooksTab } from './webhooks-tab';

const TABS = {
  Branches: BranchesTab,
  Structure: StructureTab,
  Code: CodeTab,
  Deployments: DeploymentsTab,
  Logs: LogsTab,
  Database: DatabaseTab,
  Backups: BackupsTab,
  Schedules: SchedulesTab,
  Webhooks: WebhooksTab,
  Settings: SettingsTab,
  Publish: ListingTab,
};

function Actions({ app: { name, access } }: { app: Output<'app_show'> }): ReactNode {
  const navigate = useNavigate();
  const setAccess = useChange('app_access_set');
  const archive = useChange('app_archive', () => void navigate('/apps'));
  const next = access === 'private' ? 'public' : 'private';
  return (
    <Group gap="xs">
      <ConfirmButton
        label={`Make ${next}`}
        question={`${next === 'public' ? 'Anyone who has its address' : 'Only members'} will be able to use ${name}.`}
        onConfirm={() => setAccess.mutate({ app: name, access: next })}
      />
      <ConfirmButton
        label="Archive"
        question={`${name} and its previews will no longer be served.`}
        onConfirm={() => archive.mutate({ app: name })}
      />
    </Group>
  );
}

export function AppPage(): ReactNode {
  const { name = '' } = useParams();
  const [query, setQuery] = useSearchParams();
  return (
    <Loaded query={useRead('app_show', { app: name })}>
      {(app) => (
        <Page title={app.name} intro={<SiteLink url={app.url} />} actions={<Actions app={app} />} wide>
          <Tabs value={query.get('tab') ?? 'Branches'} onChange={(tab) => tab && setQuery({ tab })} keepMounted={false}>
            <Tabs.List mb="md">
              {Object.keys(TABS).map((tab) => (
                <Tabs.Tab key={tab} value={tab} px="sm">
                  {tab}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {Object.entries(TABS).map(([tab, Panel]) => (
              <Tabs.Panel key={tab} value={tab}>
                <Panel app={app} />
              </Tabs.Panel>
            ))}
          </Tabs>
          <Text size="sm" c="dimmed">
            Clone it with a token as the password: <Code>git clone {app.git_url}</Code>
          </Text>
        </Page>
      )}
    </Loaded>
  );
}

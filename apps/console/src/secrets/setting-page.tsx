import { Card, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router';
import { useRead } from '../api/hooks';
import { LinkedWorkspace } from '../parts/linked-workspace';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { useSession } from '../session/session';
import { SettingForm, type Setting } from './setting-form';

/** An agent's link asks for a secret, whatever the code declares. What it suggests comes before what is stored. */
function suggested(query: URLSearchParams, known: Setting): Setting {
  const [hosts, header, parameter] = ['hosts', 'header', 'parameter'].map((key) => query.get(key) ?? undefined);
  return {
    ...known,
    ...(hosts !== undefined && { hosts: hosts.split(',') }),
    ...(query.has('workspace') && { kind: 'secret', value: null }),
    ...((header ?? parameter) !== undefined && { header, parameter }),
  };
}

function OneSetting({ query }: { query: URLSearchParams }): ReactNode {
  const { app = '', name = '' } = useParams();
  const navigate = useNavigate();
  const { workspace } = useSession();
  return (
    <Page title={name} intro={`A setting of the app ${app} in ${workspace.name}.`}>
      <Loaded query={useRead('app_setting_search', { app, keyword: name, per_page: 100 })}>
        {({ items }) => {
          const known = items.find((each) => each.name === name) ?? { name, kind: 'secret', set: false, value: null };
          return (
            <Card>
              {known.description && (
                <Text size="sm" mb="sm">
                  The app says: {known.description}
                </Text>
              )}
              <SettingForm
                app={app}
                setting={suggested(query, known)}
                onSaved={() => void navigate(`/apps/${encodeURIComponent(app)}?tab=Settings`)}
              />
            </Card>
          );
        }}
      </Loaded>
    </Page>
  );
}

export function SettingPage(): ReactNode {
  const [query] = useSearchParams();
  return (
    <LinkedWorkspace>
      <OneSetting query={query} />
    </LinkedWorkspace>
  );
}

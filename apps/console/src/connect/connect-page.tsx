import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Loaded } from '../parts/loaded';
import { Page } from '../parts/page';
import { useHasRole } from '../session/session';
import { GrantTable } from './grant-table';
import { IssueConnection } from './issue-connection';
import { NewConnection } from './new-connection';
import { FULL_SCOPE } from './scope';

export function ConnectPage(): ReactNode {
  const admin = useHasRole('admin');
  const workspace = useRead('workspace_show', {});
  const issued = useRead('grant_search', { kind: 'issued', per_page: 100 });

  return (
    <Page
      title="Connect a client"
      intro="A connected agent acts for you, within your role and this workspace's tool levels."
      actions={admin && <IssueConnection />}
    >
      <Loaded query={workspace}>
        {({ policy }) => (
          <Loaded query={issued}>
            {({ items }) => {
              const allowances = admin || policy.members_connect ? [FULL_SCOPE] : items;
              return allowances.length > 0 ? (
                <NewConnection allowances={allowances} mayAsk={policy.ask_in_client === true} />
              ) : (
                <Alert>Connections are issued by an administrator. Ask one for yours.</Alert>
              );
            }}
          </Loaded>
        )}
      </Loaded>
      <GrantTable title="Connected clients" kind="connected" />
      <GrantTable title="Issued connections" kind="issued" />
    </Page>
  );
}

import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { Page } from '../parts/page';

export function MembersTabs({
  intro,
  actions,
  children,
}: {
  intro: string;
  actions: ReactNode;
  children: ReactNode;
}): ReactNode {
  const navigate = useNavigate();
  return (
    <Page title="Members" intro={intro} actions={actions}>
      <Tabs value={useLocation().pathname} onChange={(path) => void navigate(path ?? '/members')}>
        <Tabs.List>
          <Tabs.Tab value="/members">People</Tabs.Tab>
          <Tabs.Tab value="/members/groups">Groups</Tabs.Tab>
          <Tabs.Tab value="/members/service-accounts">Service accounts</Tabs.Tab>
        </Tabs.List>
      </Tabs>
      {children}
    </Page>
  );
}

import { Button, Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Page } from '../parts/page';
import { Erasure } from './erasure';
import { Sites } from './sites';
import { Tenants } from './tenants';

const TABS = { Workspaces: <Tenants />, 'Apps and artifacts': <Sites />, People: <Erasure /> };

export function OperatorPage(): ReactNode {
  const reviews = (
    <Button component={Link} to="/apps/-/reviews" variant="default">
      Review queue
    </Button>
  );
  return (
    <Page wide title="Operator" intro="The whole server. What is in a workspace stays closed to you." actions={reviews}>
      <Tabs defaultValue="0" keepMounted={false}>
        <Tabs.List mb="md">
          {Object.keys(TABS).map((label, index) => (
            <Tabs.Tab key={label} value={String(index)}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.values(TABS).map((tab, index) => (
          <Tabs.Panel key={index} value={String(index)}>
            <Stack>{tab}</Stack>
          </Tabs.Panel>
        ))}
      </Tabs>
    </Page>
  );
}

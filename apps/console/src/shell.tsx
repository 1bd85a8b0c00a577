import { Alert, AppShell, Burger, Group, Image, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router';
import logo from './logo.svg';
import { Navigation } from './navigation';
import { PAGES } from './pages';
import { Empty } from './parts/empty';
import { AccountMenu } from './session/account-menu';
import { useSession } from './session/session';

export function Shell(): ReactNode {
  const [opened, navigation] = useDisclosure();
  const { archived } = useSession().workspace;

  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 220, breakpoint: 'sm', collapsed: { mobile: !opened } }}
      padding={{ base: 'md', sm: 'xl' }}
    >
      <AppShell.Header>
        <Group h="100%" px="md" justify="space-between" wrap="nowrap">
          <Group gap="xs" wrap="nowrap">
            <Burger opened={opened} onClick={navigation.toggle} hiddenFrom="sm" size="sm" aria-label="Menu" />
            <Image src={logo} w={26} alt="" />
            <Text fw={700} size="lg">
              Remit
            </Text>
          </Group>
          <AccountMenu />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="xs" display="block" style={{ overflowY: 'auto' }}>
        <Navigation onChoose={navigation.close} />
      </AppShell.Navbar>
      <AppShell.Main className="page">
        {archived && (
          <Alert color="orange" mb="md">
            This workspace is archived. Only its owners reach it, and no client does.
          </Alert>
        )}
        <Routes>
          {PAGES.map(({ path, element }) => (
            <Route key={path} path={path} element={element} />
          ))}
          <Route path="*" element={<Empty title="There is no such page" />} />
        </Routes>
      </AppShell.Main>
    </AppShell>
  );
}

import './runtime.css';
import {
  Alert,
  AppShell,
  Badge,
  Burger,
  Button,
  Container,
  Group,
  MantineThemeProvider,
  Text,
  ThemeIcon,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { FlaskConical } from 'lucide-react';
import { useEffect, useLayoutEffect, type ReactNode } from 'react';
import { Link, Navigate, Route, Routes, useParams } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { AccountMenu } from '../session/account-menu';
import { useSession } from '../session/session';
import { Actions } from './actions';
import { Drawer } from './drawer';
import { Inbox } from './inbox';
import { homeOf, PlaceContext, screenPath, type Environment, type Place } from './place';
import { ScreenPage } from './screen';

const ENVIRONMENTS: readonly Environment[] = ['current', 'testing', 'production'];

const TITLED = { styles: { title: { fontWeight: 600 } } };

const SHADES = ['filled', 'filled-hover', 'light', 'light-hover', 'light-color'];

/** Dialogs and menus lie outside the solution's own elements, so its accent is set on the whole page. */
function useAccent(color: string): void {
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const colors = [...SHADES.map((shade) => [`primary-color-${shade}`, shade]), ['color-anchor', 'light-color']];
    for (const [name, shade] of colors)
      style.setProperty(`--mantine-${name}`, `var(--mantine-color-${color}-${shade})`);
    return () => colors.forEach(([name]) => style.removeProperty(`--mantine-${name}`));
  }, [color]);
}

function Frame({
  at,
  opened: { label, color, currency, drawer },
}: {
  at: Place['at'];
  opened: Output<'runtime_open'>;
}): ReactNode {
  const [unfolded, navigation] = useDisclosure();
  const home = homeOf(useSession().workspace.slug, at);
  const [start] = drawer;
  useAccent(color);
  return (
    <MantineThemeProvider inherit theme={{ primaryColor: color, components: { Modal: TITLED, Drawer: TITLED } }}>
      <PlaceContext value={{ at, label, currency, home }}>
        <Button className="run-skip" onClick={() => document.querySelector('main')?.focus()}>
          Skip to the content
        </Button>
        <AppShell
          header={{ height: 56 }}
          navbar={{ width: 232, breakpoint: 'sm', collapsed: { mobile: !unfolded } }}
          padding={{ base: 'md', sm: 'xl' }}
        >
          <AppShell.Header>
            <Group h="100%" px="md" gap="xs" wrap="nowrap">
              <Burger opened={unfolded} onClick={navigation.toggle} hiddenFrom="sm" size="sm" aria-label="Menu" />
              <ThemeIcon size={28} fw={700} fz="sm" aria-hidden>
                {Array.from(label)[0]?.toUpperCase()}
              </ThemeIcon>
              <Text fw={700} size="lg" truncate>
                {label}
              </Text>
              {at.environment !== 'production' && (
                <Badge color="orange" visibleFrom="xs">
                  {at.environment}
                </Badge>
              )}
              <Group ml="auto">
                <AccountMenu compact />
              </Group>
            </Group>
          </AppShell.Header>
          <Drawer items={drawer} unfolded={unfolded} onChoose={navigation.close} />
          <AppShell.Main className="page run-main" tabIndex={-1}>
            {at.environment !== 'production' && (
              <Alert color="orange" icon={<FlaskConical size={18} />} py="xs" mb="lg" maw={1280} mx="auto">
                This is a trial of the {at.environment} version. The records are real, and nothing that you do here is
                saved.
              </Alert>
            )}
            <Actions>
              <Routes>
                <Route
                  index
                  element={
                    start ? (
                      <Navigate to={screenPath(home, start.screen)} replace />
                    ) : (
                      <Empty title="There is nothing for you here yet" hint="Ask an admin to let your group in." />
                    )
                  }
                />
                <Route path="screens/:screen/:record?" element={<ScreenPage />} />
                <Route path="inbox" element={<Inbox />} />
                <Route path="*" element={<Empty title="There is no such page" />} />
              </Routes>
            </Actions>
          </AppShell.Main>
        </AppShell>
      </PlaceContext>
    </MantineThemeProvider>
  );
}

function Closed({ reason }: { reason: string }): ReactNode {
  return (
    <Container size="xs" mt="20vh">
      <Empty title="This cannot be opened" hint={reason}>
        <Button component={Link} to="/solutions" variant="default">
          See your solutions
        </Button>
      </Empty>
    </Container>
  );
}

function Opened(): ReactNode {
  const { workspace, solution = '', environment } = useParams();
  const {
    workspace: { slug },
    switchTo,
  } = useSession();
  // The console's pages, such as a held call's, are then of the same workspace.
  useEffect(() => switchTo(slug), [switchTo, slug]);
  const at = { solution, environment: ENVIRONMENTS.find((known) => known === environment) ?? 'production' };
  const query = useRead('runtime_open', at);
  if (workspace !== slug) return <Closed reason="You are not a member of its workspace." />;
  if (query.error) return <Closed reason={query.error.message} />;
  return <Loaded query={query}>{(opened) => <Frame at={at} opened={opened} />}</Loaded>;
}

/** A solution as people use it. It fills the window, in place of the console. */
export default function Runtime(): ReactNode {
  return (
    <Routes>
      <Route path="/run/:workspace/:solution/:environment/*" element={<Opened />} />
      <Route path="*" element={<Closed reason="The address is not complete." />} />
    </Routes>
  );
}

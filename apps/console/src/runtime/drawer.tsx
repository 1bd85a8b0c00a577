import { AppShell, Badge, NavLink, ScrollArea, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import {
  Box,
  Briefcase,
  Building2,
  Calendar,
  ChartColumn,
  CircleCheck,
  FileText,
  HandCoins,
  House,
  Inbox,
  LayoutDashboard,
  LayoutGrid,
  List,
  Mail,
  ShoppingCart,
  Star,
  Users,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link, useLocation, useMatch } from 'react-router';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { screenPath, usePlace } from './place';

type Item = Output<'runtime_open'>['drawer'][number];

const ICONS: Record<NonNullable<Item['icon']>, LucideIcon> = {
  ...{ home: House, dashboard: LayoutDashboard, list: List, people: Users, building: Building2, briefcase: Briefcase },
  ...{ money: HandCoins, calendar: Calendar, document: FileText, box: Box, cart: ShoppingCart, check: CircleCheck },
  ...{ mail: Mail, star: Star, tool: Wrench, chart: ChartColumn },
};

/** The screen that is open, and the list that it belongs under. */
function useCurrent(): (string | undefined)[] {
  const { at } = usePlace();
  const { screen, record } = useMatch('/run/:workspace/:solution/:environment/screens/:screen/:record?')?.params ?? {};
  const { data } = useRead('runtime_open', { ...at, screen, record });
  return [screen, data?.screen?.parent?.screen];
}

export function Drawer({
  items,
  unfolded,
  onChoose,
}: {
  items: readonly Item[];
  unfolded: boolean;
  onChoose: () => void;
}): ReactNode {
  const { at, home } = usePlace();
  const narrow = useMediaQuery('(max-width: 47.99em)');
  const atInbox = useLocation().pathname.endsWith('/inbox');
  const current = useCurrent().find((screen) => items.some((item) => item.screen === screen));
  const waiting = useRead('workflow_run_search', { ...at, inbox: 'to_answer', per_page: 1 }).data?.total_count ?? 0;
  const link = (to: string, label: string, Icon: LucideIcon, active: boolean, badge?: ReactNode): ReactNode => (
    <NavLink
      {...{ component: Link, to, label, active, onClick: onChoose }}
      aria-current={active ? 'page' : undefined}
      leftSection={<Icon size={17} />}
      rightSection={badge}
      bdrs="md"
      fw={500}
    />
  );
  return (
    <AppShell.Navbar p="xs" inert={narrow && !unfolded}>
      <AppShell.Section grow component={ScrollArea}>
        {items.map(({ screen, label = screen, icon = 'list', heading }, nth) => (
          <Fragment key={nth}>
            {heading && (
              <Text size="xs" fw={600} c="dimmed" px="sm" mt={nth > 0 ? 'md' : 4} mb={4}>
                {heading}
              </Text>
            )}
            {link(screenPath(home, screen), label, ICONS[icon], screen === current)}
          </Fragment>
        ))}
      </AppShell.Section>
      <AppShell.Section>
        {link(`${home}/inbox`, 'Inbox', Inbox, atInbox, waiting > 0 && <Badge variant="filled">{waiting}</Badge>)}
        {link('/solutions', 'All solutions', LayoutGrid, false)}
      </AppShell.Section>
    </AppShell.Navbar>
  );
}

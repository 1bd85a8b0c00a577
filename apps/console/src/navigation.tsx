import { NavLink, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { PAGES } from './pages';
import { useHasRole, useSession } from './session/session';

/** Each heading has the links whose `order` is at least its number. */
const HEADINGS = [
  [60, 'Manage'],
  [40, 'Oversee'],
  [30, 'Build'],
] as const;

export function Navigation({ onChoose }: { onChoose: () => void }): ReactNode {
  const section = `/${useLocation().pathname.split('/')[1] ?? ''}`.replace('/held', '/inbox');
  const is = { anyone: true, admin: useHasRole('admin'), operator: useSession().account.operator };
  const entries = PAGES.flatMap(({ path, link }) =>
    link && is[link.for ?? 'anyone']
      ? { path, ...link, heading: HEADINGS.find(([from]) => link.order >= from)?.[1] }
      : [],
  );
  return entries.map(({ path, label, icon: Icon, badge, heading }, index) => (
    <Fragment key={path}>
      {heading !== entries[index - 1]?.heading && (
        <Text size="xs" fw={600} c="dimmed" px="sm" mt="sm" mb={2}>
          {heading}
        </Text>
      )}
      <NavLink
        component={Link}
        to={path}
        label={label}
        leftSection={<Icon size={17} />}
        rightSection={badge}
        active={path === section}
        onClick={onChoose}
        bdrs="md"
        py={5}
      />
    </Fragment>
  ));
}

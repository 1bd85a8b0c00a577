import { Users } from 'lucide-react';
import type { PageEntry } from '../pages';
import { GroupsPage } from './groups-page';
import { MembersPage } from './members-page';
import { ServiceAccountsPage } from './service-accounts-page';

export const pages: readonly PageEntry[] = [
  { path: '/members', element: <MembersPage />, link: { order: 60, label: 'Members', icon: Users } },
  { path: '/members/groups', element: <GroupsPage /> },
  { path: '/members/service-accounts', element: <ServiceAccountsPage /> },
];

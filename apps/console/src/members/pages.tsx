import { Users } from 'lucide-react';
import type { PageEntry } from '../pages';
import { MembersPage } from './members-page';

export const pages: readonly PageEntry[] = [
  { path: '/members', element: <MembersPage />, link: { order: 60, label: 'Members', icon: Users } },
];

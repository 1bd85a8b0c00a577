import { Inbox } from 'lucide-react';
import type { PageEntry } from '../pages';
import { HeldPage } from './held-page';
import { InboxPage, WaitingCount } from './inbox-page';

export const pages: readonly PageEntry[] = [
  { path: '/inbox', element: <InboxPage />, link: { order: 10, label: 'Inbox', icon: Inbox, badge: <WaitingCount /> } },
  { path: '/held/:id', element: <HeldPage /> },
];

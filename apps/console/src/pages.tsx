import { Database, Inbox, Plug, ScrollText, SlidersHorizontal, Users, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { AuditPage } from './audit/audit-page';
import { ConnectPage } from './connect/connect-page';
import { HeldPage } from './held/held-page';
import { InboxPage, WaitingCount } from './held/inbox-page';
import { LevelsPage } from './levels/levels-page';
import { MembersPage } from './members/members-page';
import { ObjectsPage } from './objects/objects-page';
import { RecordsPage } from './objects/records-page';

export interface PageEntry {
  readonly path: string;
  readonly element: ReactNode;
  /** Its entry in the navigation, if it has one. */
  readonly link?: { readonly label: string; readonly icon: LucideIcon; readonly badge?: ReactNode };
}

export const PAGES: readonly PageEntry[] = [
  { path: '/', element: <InboxPage />, link: { label: 'Inbox', icon: Inbox, badge: <WaitingCount /> } },
  { path: '/held/:id', element: <HeldPage /> },
  { path: '/objects', element: <ObjectsPage />, link: { label: 'Objects', icon: Database } },
  { path: '/objects/:name', element: <RecordsPage /> },
  { path: '/audit', element: <AuditPage />, link: { label: 'Audit trail', icon: ScrollText } },
  { path: '/levels', element: <LevelsPage />, link: { label: 'Tool levels', icon: SlidersHorizontal } },
  { path: '/members', element: <MembersPage />, link: { label: 'Members', icon: Users } },
  { path: '/connect', element: <ConnectPage />, link: { label: 'Connect a client', icon: Plug } },
];

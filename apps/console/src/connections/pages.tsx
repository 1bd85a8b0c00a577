import { Cable } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ConnectionPage } from './connection-page';
import { ConnectionsPage } from './connections-page';
import { LinkedAccountPage } from './linked-account';
import { SetupPage } from './setup-page';

export const pages: readonly PageEntry[] = [
  { path: '/connections', element: <ConnectionsPage />, link: { order: 39, label: 'Connections', icon: Cable } },
  { path: '/connections/:name', element: <ConnectionPage /> },
  { path: '/connect-service', element: <SetupPage /> },
  { path: '/linked-account', element: <LinkedAccountPage /> },
];

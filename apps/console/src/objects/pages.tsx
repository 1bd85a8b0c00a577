import { Database } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ObjectsPage } from './objects-page';
import { RecordsPage } from './records-page';

export const pages: readonly PageEntry[] = [
  { path: '/objects', element: <ObjectsPage />, link: { order: 30, label: 'Objects', icon: Database } },
  { path: '/objects/:name', element: <RecordsPage /> },
];

import { Database } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ObjectPage } from './object-page';
import { ObjectsPage } from './objects-page';

export const pages: readonly PageEntry[] = [
  { path: '/objects', element: <ObjectsPage />, link: { order: 30, label: 'Objects', icon: Database } },
  { path: '/objects/:name/:section?', element: <ObjectPage /> },
];

import { Activity } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ExecsPage } from './execs-page';

export const pages: readonly PageEntry[] = [
  { path: '/execs', element: <ExecsPage />, link: { order: 42, label: 'Execs', icon: Activity } },
];

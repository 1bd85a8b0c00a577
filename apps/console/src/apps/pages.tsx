import { AppWindow } from 'lucide-react';
import type { PageEntry } from '../pages';
import { AppPage } from './app-page';
import { AppsPage } from './apps-page';

export const pages: readonly PageEntry[] = [
  { path: '/apps', element: <AppsPage />, link: { order: 35, label: 'Apps', icon: AppWindow } },
  { path: '/apps/:name', element: <AppPage /> },
];

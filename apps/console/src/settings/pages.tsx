import { Settings } from 'lucide-react';
import type { PageEntry } from '../pages';
import { SettingsPage } from './settings-page';

export const pages: readonly PageEntry[] = [
  { path: '/settings', element: <SettingsPage />, link: { order: 90, label: 'Settings', icon: Settings } },
];

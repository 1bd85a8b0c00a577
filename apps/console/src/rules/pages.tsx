import { Scale } from 'lucide-react';
import type { PageEntry } from '../pages';
import { RulesPage } from './rules-page';

export const pages: readonly PageEntry[] = [
  { path: '/rules', element: <RulesPage />, link: { order: 52, label: 'Rules', icon: Scale } },
];

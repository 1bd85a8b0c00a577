import { SlidersHorizontal } from 'lucide-react';
import type { PageEntry } from '../pages';
import { LevelsPage } from './levels-page';

export const pages: readonly PageEntry[] = [
  { path: '/levels', element: <LevelsPage />, link: { order: 50, label: 'Tool levels', icon: SlidersHorizontal } },
];

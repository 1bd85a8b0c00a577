import { House } from 'lucide-react';
import type { PageEntry } from '../pages';
import { HomePage } from './home-page';

export const pages: readonly PageEntry[] = [
  { path: '/', element: <HomePage />, link: { order: 0, label: 'Home', icon: House } },
];

import { Plug } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ConnectPage } from './connect-page';

export const pages: readonly PageEntry[] = [
  { path: '/connect', element: <ConnectPage />, link: { order: 70, label: 'Connect a client', icon: Plug } },
];

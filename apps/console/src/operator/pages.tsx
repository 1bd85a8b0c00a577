import { Server } from 'lucide-react';
import type { PageEntry } from '../pages';
import { OperatorPage } from './operator-page';

export const pages: readonly PageEntry[] = [
  {
    path: '/operator',
    element: <OperatorPage />,
    link: { order: 95, label: 'Operator', icon: Server, for: 'operator' },
  },
];

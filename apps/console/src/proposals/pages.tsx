import { Stamp } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ProposalPage } from './proposal-page';
import { ProposalsPage, QueueLength } from './proposals-page';

export const pages: readonly PageEntry[] = [
  {
    path: '/proposals',
    element: <ProposalsPage />,
    link: { order: 20, label: 'Proposals', icon: Stamp, badge: <QueueLength /> },
  },
  { path: '/proposals/:id', element: <ProposalPage /> },
];

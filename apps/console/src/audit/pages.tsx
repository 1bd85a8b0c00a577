import { ScrollText } from 'lucide-react';
import type { PageEntry } from '../pages';
import { AuditPage } from './audit-page';

export const pages: readonly PageEntry[] = [
  { path: '/audit', element: <AuditPage />, link: { order: 40, label: 'Audit trail', icon: ScrollText } },
];

import { CreditCard } from 'lucide-react';
import type { PageEntry } from '../pages';
import { BillingPage } from './billing-page';

export const pages: readonly PageEntry[] = [
  { path: '/billing', element: <BillingPage />, link: { order: 80, label: 'Billing', icon: CreditCard, for: 'admin' } },
];

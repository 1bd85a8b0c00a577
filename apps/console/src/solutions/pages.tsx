import { LayoutGrid } from 'lucide-react';
import { lazy, Suspense } from 'react';
import type { PageEntry } from '../pages';
import { SolutionsPage } from './solutions-page';

const SolutionPage = lazy(() => import('./solution-page'));

export const pages: readonly PageEntry[] = [
  { path: '/solutions', element: <SolutionsPage />, link: { order: 32, label: 'Solutions', icon: LayoutGrid } },
  {
    path: '/solutions/:name',
    element: (
      <Suspense>
        <SolutionPage />
      </Suspense>
    ),
  },
];

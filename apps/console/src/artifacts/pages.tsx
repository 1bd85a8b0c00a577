import { Presentation } from 'lucide-react';
import type { PageEntry } from '../pages';
import { ArtifactsPage } from './artifacts-page';

export const pages: readonly PageEntry[] = [
  { path: '/artifacts', element: <ArtifactsPage />, link: { order: 38, label: 'Artifacts', icon: Presentation } },
];

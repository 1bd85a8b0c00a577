import type { PageEntry } from '../pages';
import { ExportPage } from './export-page';
import { ImportPage } from './import-page';

export const pages: readonly PageEntry[] = [
  { path: '/import', element: <ImportPage /> },
  { path: '/export', element: <ExportPage /> },
];

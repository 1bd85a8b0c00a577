import type { PageEntry } from '../pages';
import { DirectoryPage } from './directory-page';
import { ReviewPage } from './review-page';

export const pages: readonly PageEntry[] = [
  { path: '/apps/-/directory', element: <DirectoryPage /> },
  { path: '/apps/-/reviews', element: <ReviewPage /> },
];

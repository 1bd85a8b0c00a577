import type { PageEntry } from '../pages';
import { DirectoryPage } from './directory-page';

export const pages: readonly PageEntry[] = [{ path: '/apps/-/directory', element: <DirectoryPage /> }];

import type { PageEntry } from '../pages';
import { ClientPage } from './client-page';

export const pages: readonly PageEntry[] = [{ path: '/clients/:grant', element: <ClientPage /> }];

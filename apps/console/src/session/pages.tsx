import type { PageEntry } from '../pages';
import { AccountPage } from './account-page';

export const pages: readonly PageEntry[] = [{ path: '/account', element: <AccountPage /> }];

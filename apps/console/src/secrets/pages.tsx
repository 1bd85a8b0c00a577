import type { PageEntry } from '../pages';
import { SettingPage } from './setting-page';

export const pages: readonly PageEntry[] = [{ path: '/apps/:app/settings/:name', element: <SettingPage /> }];

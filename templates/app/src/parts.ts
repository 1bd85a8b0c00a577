import type { Parts } from '../lib/parts';
import { announcementOperations } from './announcements';
import { apiNamespace } from './namespaces/api';

/** What the app is made of, in the order of mounting. Generators add to these lists. */
export const parts: Parts = {
  // These come before the namespaces, so none guards them.
  features: [announcementOperations],
  namespaces: [apiNamespace],
  operations: [],
  pages: [],
  webhooks: [],
  schedules: [],
};

import type { Surface } from '@remit/transport';
import { PROMPTS } from './prompts.js';
import { RESOURCES } from './resources.js';

export const SURFACE: Surface = {
  essential: ['tool_search', 'tool_show', 'tool_call', 'held_wait', 'exec_wait', 'user_whoami'],
  core: [
    ...['object_search', 'object_show', 'object_create'],
    ...['record_search', 'record_show', 'record_create', 'record_update', 'record_archive', 'record_bulk_insert'],
    'proposal_create',
  ],
  heldWait: 'held_wait',
  resources: RESOURCES,
  prompts: PROMPTS,
};

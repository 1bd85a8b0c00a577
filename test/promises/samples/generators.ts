import { done } from './apps.js';

const on = { app: 'help-desk', branch: 'tickets' };

const calling = (tool, params) => (sample) => done(sample, tool, { ...on, ...params });

// These build on the app that apps.ts makes.
export const additions = [
  {
    tools: /^app_(add|remove|(model|namespace|page|schedule|webhook)_(create|change|search|show))$/,
    prepare: calling('app_branch_create'),
  },
  { tools: /^app_remove$/, prepare: calling('app_add', { part: 'storage' }) },
  {
    tools: /^app_(model_(change|show)|page_create)$/,
    prepare: calling('app_model_create', { name: 'ticket', attributes: ['title:string'] }),
  },
  { tools: /^app_page_(change|show)$/, prepare: calling('app_page_create', { name: 'about', namespace: 'api' }) },
  {
    tools: /^app_schedule_(change|show)$/,
    prepare: calling('app_schedule_create', { name: 'nightly', cron: '0 3 1 7 *' }),
  },
  {
    tools: /^app_webhook_(change|show)$/,
    prepare: calling('app_webhook_create', { service: 'stripe', verify: 'stripe', secret: 'STRIPE_WEBHOOK_SECRET' }),
  },
];

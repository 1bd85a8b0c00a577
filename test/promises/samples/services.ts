import { signIn } from '@remit/testing';
import { previewWith, SOURCE } from '../../service-app.js';

const app = 'help-desk';

export const instanceWide = ['app_storage', 'instance_key'];

export const bookkeeping = ['app_schedule', 'app_schedule_run', 'app_webhook_receipt', 'app_installation'];

export const varying = [/ran nightly at \d+/g];

// These build on the app that apps.ts makes.
export const additions = [
  {
    tools: /^app_setting_(search|archive)$/,
    prepare: ({ owner }) => owner.console.ok('app_setting_set', { app, name: 'SUPPORT_EMAIL', value: 'a@example.com' }),
  },
  {
    tools: /^app_schedule_(pause|resume|trigger|run_show)$/,
    async prepare({ workspace, owner }) {
      const schedules = [{ name: 'nightly', cron: '0 3 1 7 *' }];
      await previewWith(workspace, app, { 'src/index.ts': SOURCE, 'remit.json': { schedules } });
      await owner.console.ok('app_promote', { app, branch: 'work' });
    },
  },
  {
    tools: /^app_schedule_resume$/,
    prepare: ({ owner }) => owner.agent.ok('app_schedule_pause', { app, name: 'nightly' }),
  },
  {
    tools: /^app_schedule_run_show$/,
    prepare: async ({ owner, ids }) =>
      (ids.schedule_run = (await owner.agent.ok('app_schedule_trigger', { app, name: 'nightly' })).id),
  },
  {
    tools: /^app_(review(_show)?|install)$/,
    prepare: async ({ owner, ids }) => (ids.listing = (await owner.console.ok('app_publish', { app })).id),
  },
  {
    tools: /^app_install$/,
    prepare: async ({ server, workspace }) =>
      (await signIn(server, 'operator@example.com')).ok('app_review', {
        slug: workspace.slug,
        app,
        deployment: 1,
        verdict: 'pass',
      }),
  },
];

import { settled } from '../../apps.js';

const app = 'help-desk';
const branch = { app, branch: 'tickets' };

export async function done({ owner }, tool, params) {
  const answer = await settled(owner.agent, await owner.agent.call(tool, params));
  if (answer.status !== 'done') throw new Error(`${tool} did not succeed: ${JSON.stringify(answer)}`);
  return answer.data;
}

export const bookkeeping = ['app_release'];

// Commits carry their author and time, and bun prints how long tests took.
export const varying = [/\b[0-9a-f]{40}\b/g, / ?\[[\d.]+m?s\]/g, /in \d+m?s/g, /"date":"[^"]*"/g];

export const additions = [
  { tools: /^(app_(?!create)|session_search)/, prepare: (sample) => done(sample, 'app_create', { name: app }) },
  {
    tools: /^(app_(branch_(?!create)|code|file|command|seed|test|check|preview|promote|backup_load)|session_search)/,
    prepare: (sample) => done(sample, 'app_branch_create', branch),
  },
  { tools: /^app_(promote|backup_load)$/, prepare: (sample) => done(sample, 'app_preview', branch) },
  {
    tools: /^app_backup_load$/,
    prepare: async (sample) => (sample.ids.backup = (await done(sample, 'app_backup_create', { app })).id),
  },
  {
    tools: /^app_rollback$/,
    prepare: async (sample) => (sample.ids.deployment = (await done(sample, 'app_show', { app })).deployments[0].id),
  },
  { tools: /^app_database_restore$/, prepare: (sample) => (sample.overrides.at = new Date().toISOString()) },
];

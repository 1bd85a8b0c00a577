export const instanceWide = ['access_grant', 'credential', 'migration', 'person'];

export const additions = [
  {
    tools: /^workspace_create$/,
    // A slug is unique on the whole instance, and many samples share one.
    prepare: (sample) => (sample.overrides.slug = `finance-${sample.workspace.slug}`),
  },
  {
    tools: /^grant_revoke$/,
    prepare: async ({ ids, colleague }) => (ids.grant = (await colleague.agent.ok('user_whoami')).grant.id),
  },
  { tools: /^group_(?!create)/, prepare: ({ owner }) => owner.console.ok('group_create', { name: 'Finance' }) },
  {
    tools: /^group_member_remove$/,
    prepare: ({ owner, colleague }) =>
      owner.console.ok('group_member_add', { group: 'Finance', members: [colleague.email] }),
  },
];

import { SoftPasskey, TestWorkspace } from '@remit/testing';

export const instanceWide = [
  'access_grant',
  'credential',
  'migration',
  'oauth_record',
  'passkey',
  'person',
  'spent_challenge',
];

const invite = async ({ owner }, email) =>
  (await owner.console.ok('member_invite', { emails: [email], role: 'viewer' })).invitations[0].id;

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
  { tools: /^workspace_use$/, prepare: (sample) => (sample.overrides.workspace = sample.workspace.slug) },
  {
    tools: /^(grant_rotate|service_account_set)$/,
    async prepare({ ids, owner }) {
      await owner.console.ok('service_account_create', { name: 'nightly-import' });
      ids.grant = (await owner.console.ok('grant_issue', { name: 'Job', service_account: 'nightly-import' })).id;
    },
  },
  {
    tools: /^invitation_revoke$/,
    prepare: async (sample) => (sample.ids.invitation = await invite(sample, 'newcomer@example.com')),
  },
  {
    tools: /^invitation_accept$/,
    prepare: async ({ ids, server, owner }) =>
      (ids.invitation = await invite(await TestWorkspace.create(server), owner.email)),
  },
  {
    tools: /^passkey_(add|remove)$/,
    async prepare({ ids, overrides, owner }, { name }) {
      const response = await new SoftPasskey(owner.console).registration();
      if (name === 'passkey_add') overrides.response = response;
      else ids.passkey = (await owner.console.ok('passkey_add', { response })).id;
    },
  },
];

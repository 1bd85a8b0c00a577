export const bookkeeping = [
  'event',
  'approval',
  'approval_change',
  'proposal',
  'digest',
  'exec',
  'idempotency_key',
  'version',
];

const calls = [{ tool: 'record_create', params: { object: 'invoice', values: { number: 'INV-300' } } }];

export const additions = [
  {
    tools: /^proposal_(?!create)/,
    async prepare(sample, { name }) {
      const steward = await sample.workspace.add('member', `steward@${sample.workspace.slug}.example.com`, '--steward');
      const { id } = await sample.owner.agent.ok('proposal_create', { calls, reason: 'It is missing.' });
      sample.ids.proposal = id;
      if (name === 'proposal_answer') sample.actor = steward;
      else await steward.console.ok('proposal_answer', { id, answer: 'approve' });
    },
  },
  {
    tools: /^tool_rule_(search|archive)$/,
    async prepare({ ids, owner }) {
      const rule = { tool: 'record_create', where: { 'values.amount': { gt: 500 } }, level: 'ask' };
      ids.rule = (await owner.console.ok('tool_rule_set', rule)).id;
    },
  },
  {
    tools: /^exec_/,
    async prepare({ ids, owner, workspace }) {
      ids.exec = await owner.agent.held('record_archive', { object: 'invoice', ids: [ids.record] });
      await workspace.allow(ids.exec);
    },
  },
];

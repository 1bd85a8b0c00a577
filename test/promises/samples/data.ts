export const additions = [
  {
    tools: /^object_(permissions|stewards)_set$/,
    prepare: ({ workspace, owner, colleague }) => workspace.group('Finance', owner, colleague),
  },
  {
    tools: /^object_view_(set|sql)$/,
    prepare: ({ owner }) => owner.agent.ok('object_view_create', { name: 'open invoices', object: 'invoice' }),
  },
  {
    tools: /^change_undo$/,
    async prepare({ owner, ids }) {
      const values = { status: 'paid' };
      ids.call = (
        await owner.agent.call('record_update', { object: 'invoice', id: ids.record, values })
      ).meta.correlation_id;
    },
  },
];

export const bookkeeping = ['solution_edit', 'solution_edit_part', 'workflow_run'];

export const varying = [/"milliseconds":\d+/g];

const solution = 'billing';
const edit = (tool, params) => ({ tool, params });
const step = (type, more) => ({ name: 'mark_paid', object: 'invoice', steps: [{ name: 'only', type, ...more }] });

const SCREENS = edit('screenflow_generate', { objects: ['invoice'] });
const PAYING = edit('workflow_create', step('update', { values: { status: 'paid' } }));
const METRIC = { screen: 'invoice_list', component: 'count', type: 'metric', grid: 'invoice' };

/** What a tool's example needs staged besides the generated screens. */
const STAGED = [
  [/^(form_workflow_attach|workflow_action_wire|solution_part_remove)$/, [PAYING]],
  [/^(grid_view_remove|grid_attach)$/, [edit('grid_view_create', { grid: 'invoice', name: 'spare' })]],
  [/^runtime_figures$/, [edit('screen_component_set', METRIC)]],
  [/^runtime_lookup$/, [edit('form_lookup_add', { form: 'invoice', name: 'corrects', object: 'invoice' })]],
  [
    /^workflow_run_answer$/,
    [
      edit('workflow_create', step('approval', { group: 'finance', message: 'Is it paid?' })),
      edit('workflow_action_wire', { workflow: 'mark_paid', action: 'pay' }),
    ],
  ],
];

const IN_AN_EDIT =
  /^(solution_(edit_(?!begin)|part)|form_(?!show|field_show)|grid_(?!test|query)|object_crud|screen_|drawer_|screenflow_generate|workflow_(create|action)|action_permissions)/;
const PUBLISHED = /^(runtime_|action_dispatch|workflow_run_answer|solution_unpublish)/;
const SAVED = /^(form_show|form_field_show|grid_query|screenflow_map|solution_(map|revert|publish))$/;
const EMPTY =
  /^(solution_(search|show|set|archive|freeze_set|edit_begin)|variable_|environment_search|workflow_run_search)/;

export const additions = [
  {
    tools: /^(workflow_(create|run_answer)|(grid|action)_permissions_set)$/,
    prepare: ({ owner }) => owner.console.ok('group_create', { name: 'finance' }),
  },
  {
    tools: new RegExp([IN_AN_EDIT, PUBLISHED, SAVED, EMPTY].map(({ source }) => source).join('|')),
    async prepare({ owner, ids }, { name }) {
      await owner.agent.ok('solution_create', { name: solution });
      if (EMPTY.test(name)) return;
      ({ edit: ids.edit } = await owner.agent.ok('solution_edit_begin', { solution }));
      const edits = [SCREENS, ...STAGED.flatMap(([tools, more]) => (tools.test(name) ? more : []))];
      if (!/^(object_crud_setup|screenflow_generate)$/.test(name))
        await owner.agent.ok('solution_edit_apply', { edit: ids.edit, edits });
      if (IN_AN_EDIT.test(name)) return;
      await owner.agent.ok('solution_edit_commit', { edit: ids.edit });
      if (PUBLISHED.test(name)) await owner.console.ok('solution_publish', { solution });
      if (name === 'workflow_run_answer')
        ({ id: ids.run } = await owner.agent.ok('action_dispatch', { solution, action: 'pay', record: ids.record }));
    },
  },
  {
    tools: /^form_field_remap$/,
    prepare: ({ owner }) => owner.agent.ok('object_dimension_add', { object: 'invoice', name: 'memo', type: 'text' }),
  },
  {
    tools: /^variable_(?!create)/,
    prepare: ({ owner }) =>
      owner.agent.ok('variable_create', { solution, environment: 'production', name: 'LIMIT', value: '500' }),
  },
];

const text = (name, more) => ({ name, type: 'text', ...more });
const choice = (name, options) => ({ name, type: 'choice', options });
const reference = (name, more) => ({ name, type: 'reference', target: name, ...more });

export const edit = (tool, params) => ({ tool, params });

const COMPANY = [
  text('name', { required: true, unique: true }),
  choice('industry', ['Energy', 'Logistics', 'Retail', 'Software']),
  text('city'),
  { name: 'website', type: 'url' },
];
const CONTACT = [
  text('name', { required: true }),
  reference('company'),
  { name: 'email', type: 'email' },
  text('phone'),
];
const DEAL = [
  text('name', { required: true }),
  reference('company', { required: true }),
  reference('contact'),
  choice('stage', ['Lead', 'Proposal', 'Won', 'Lost']),
  { name: 'close_date', type: 'date' },
  { name: 'amount', type: 'decimal', required: true },
  { name: 'discount', type: 'decimal' },
  text('discount_reason'),
  choice('approval', ['Pending', 'Approved', 'Rejected']),
  { name: 'owner', type: 'email', indexed: true },
];

const field = (name, options) => edit('form_field_configure', { form: 'deal', field: name, ...options });
const retype = (name, type) => edit('form_field_replace', { form: 'deal', field: name, type });
const figure = (component, type, options) =>
  edit('screen_component_set', { screen: 'overview', component, type, grid: 'deal', ...options });

const DEAL_FORM = [
  ...[retype('amount', 'money'), retype('discount', 'percent'), retype('discount_reason', 'textarea')],
  ...['approval', 'contact'].map((name) => edit('form_field_remove', { form: 'deal', field: name })),
  edit('form_lookup_add', {
    form: 'deal',
    object: 'contact',
    where: { company: { eq: '{{input.company}}' } },
    before: 'stage',
  }),
  edit('form_section_add', { form: 'deal', name: 'price', fields: ['amount', 'discount', 'discount_reason'] }),
  field('name', { wide: true }),
  field('stage', { default: 'Lead', required: true }),
  field('owner', { default: '{{user.email}}', hidden: true }),
  field('amount', { validation: { min: 0 } }),
  field('discount', {
    help: 'More than {{variables.FREE_DISCOUNT}}% needs approval.',
    validation: { min: 0, max: 60 },
  }),
  field('discount_reason', {
    label: 'Reason',
    required: true,
    visible_when: { discount: { gt: '{{variables.FREE_DISCOUNT}}' } },
  }),
];

const APPROVAL = {
  name: 'large_discount',
  object: 'deal',
  steps: [
    { name: 'is_large', type: 'condition', where: { discount: { gt: '{{variables.FREE_DISCOUNT}}' } } },
    { name: 'mark_pending', type: 'update', values: { approval: 'Pending' } },
    {
      ...{ name: 'ask_a_manager', type: 'approval', group: 'managers', otherwise: 'mark_rejected' },
      message: '{{record.discount}}% off {{record.name}}: {{record.discount_reason}}',
    },
    { name: 'mark_approved', type: 'update', values: { approval: 'Approved' }, next: 'end' },
    { name: 'mark_rejected', type: 'update', values: { approval: 'Rejected' } },
  ],
};

const OPEN = { stage: { in: ['Lead', 'Proposal'] } };
const SUM = { function: 'sum', dimension: 'amount' };

const OVERVIEW = [
  edit('screen_set', { screen: 'overview', description: 'The deals that you can see.' }),
  figure('open_deals', 'metric', { where: OPEN }),
  figure('pipeline', 'metric', { ...SUM, where: OPEN }),
  figure('won', 'metric', { ...SUM, where: { stage: { eq: 'Won' } } }),
  figure('average_discount', 'metric', { function: 'avg', dimension: 'discount' }),
  figure('amount_by_stage', 'chart', { ...SUM, group_by: 'stage' }),
  figure('deals_by_industry', 'chart', { chart: 'donut', group_by: 'company.industry' }),
  figure('closing_by_month', 'chart', { ...SUM, chart: 'line', group_by: 'close_date:month', width: 'full' }),
  edit('drawer_set', {
    items: [
      { screen: 'overview', icon: 'dashboard' },
      { screen: 'deal_list', icon: 'money' },
      { screen: 'company_list', icon: 'building', heading: 'Customers' },
      { screen: 'contact_list', icon: 'people' },
    ],
  }),
];

const WINNING = [
  edit('workflow_create', {
    name: 'win',
    object: 'deal',
    steps: [{ name: 'close', type: 'update', values: { stage: 'Won' } }],
  }),
  edit('workflow_action_wire', { workflow: 'win', action: 'win', label: 'Mark as won', when: OPEN }),
  edit('screen_component_set', {
    screen: 'deal_detail',
    component: 'win',
    type: 'button',
    action: 'win',
    before: 'edit',
  }),
  edit('grid_view_set', {
    view: 'deal',
    columns: ['name', 'company', 'stage', 'amount', 'discount', 'approval', 'close_date'],
  }),
  edit('grid_view_configure', { view: 'deal', row_actions: ['win', 'deal_update', 'deal_archive'] }),
];

/** Builds and publishes a CRM for the groups `sales` and `managers`. `call` returns a tool's result, once it has one. */
export async function buildCrm(call) {
  const solution = 'crm';
  const all = ['read', 'create', 'update', 'archive'];
  for (const [object, dimensions] of Object.entries({ company: COMPANY, contact: CONTACT, deal: DEAL })) {
    await call('object_create', { name: object, dimensions });
    const rows = object === 'deal' ? { owner: { eq: '$caller.email' } } : undefined;
    await call('object_permissions_set', { object, group: 'sales', operations: all, rows });
    await call('object_permissions_set', { object, group: 'managers', operations: all });
  }
  await call('solution_create', { name: solution, label: 'Sales CRM', currency: 'EUR', color: 'teal' });
  for (const environment of ['current', 'production'])
    await call('variable_create', { solution, environment, name: 'FREE_DISCOUNT', value: '20' });

  const { edit: id } = await call('solution_edit_begin', { solution });
  await call('screenflow_generate', { edit: id, objects: ['company', 'contact', 'deal'] });
  await call('workflow_create', { edit: id, ...APPROVAL });
  await call('form_workflow_attach', { edit: id, form: 'deal', workflow: APPROVAL.name });
  await call('solution_edit_apply', { edit: id, edits: [...DEAL_FORM, ...OVERVIEW, ...WINNING] });
  await call('solution_edit_commit', { edit: id });
  return call('solution_publish', { solution });
}

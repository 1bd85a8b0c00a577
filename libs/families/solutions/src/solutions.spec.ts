import { afterAll, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually } from '@remit/testing';
import { edit as named } from '../../../../test/crm.js';
import { Recorder } from '../../../../test/recorder.js';
import { sharedServer } from '../../../../test/shared-server.js';

const service = await Recorder.start();
const t = sharedServer({ REMIT_EGRESS_ALLOW: service.host });
afterAll(() => service.stop());

const solution = 'billing';
const SCREENS = named('screenflow_generate', { objects: ['invoice'] });

let ids;
beforeEach(async () => {
  ids = await t.workspace.invoices(3);
  await t.agent.ok('solution_create', { name: solution });
});

const begin = async (actor = t.agent) => (await actor.ok('solution_edit_begin', { solution })).edit;
const show = () => t.agent.ok('solution_show', { solution });
const refused = (error, ...words) => ({ error, message: expect.stringMatching(new RegExp(words.join('.*'))) });

async function save(...edits) {
  const edit = await begin(t.owner.console);
  await t.owner.console.ok('solution_edit_apply', { edit, edits });
  await t.owner.console.ok('solution_edit_commit', { edit });
}

async function publish(...edits) {
  await save(SCREENS, ...edits);
  await t.owner.console.ok('solution_publish', { solution });
}

const field = (name, options) => named('form_field_configure', { form: 'invoice', field: name, ...options });
const workflow = (name, ...steps) =>
  named('workflow_create', {
    name,
    object: 'invoice',
    steps: steps.map((step, nth) => ({ name: `s${nth}`, ...step })),
  });
const action = (...steps) => [
  workflow('flow', ...steps),
  named('workflow_action_wire', { workflow: 'flow', action: 'go' }),
];
const update = (values, more) => ({ type: 'update', values, ...more });

const dispatch = (actor, name, more) => actor.call('action_dispatch', { solution, action: name, ...more });
const go = async (actor, more) => (await dispatch(actor, 'go', { record: ids[0], ...more })).data;
const invoice = async (id = ids[0]) => t.agent.ok('record_show', { object: 'invoice', id });
const count = async () => (await t.agent.ok('record_search', { object: 'invoice' })).total_count;
const ended = ({ id }) =>
  eventually(async () => {
    const [run] = (await t.agent.ok('workflow_run_search', { solution, id })).items;
    return !['running', 'waiting'].includes(run.status) && run;
  });

async function member(group, permissions = {}) {
  const person = await t.workspace.add('member');
  await t.workspace.group(group, person);
  const operations = ['read', 'create', 'update'];
  await t.owner.console.ok('object_permissions_set', { object: 'invoice', group, operations, ...permissions });
  return person;
}

describe('an edit', () => {
  const age = (edit, seconds) =>
    t.server.sql(
      `WITH gone AS (DELETE FROM solution_edit_clock WHERE edit_id = $1)
       UPDATE solution_edit SET began_at = now() - make_interval(secs => $2) WHERE id = $1`,
      [edit, seconds],
    );

  it('belongs to its grant, shows its diff, and is saved as one version', async () => {
    const other = (await t.workspace.add('builder')).agent;
    const edit = await begin();
    await t.agent.ok('solution_edit_apply', { edit, edits: [SCREENS, field('note', { label: 'Remark' })] });
    for (const answer of [
      await other.call('solution_edit_begin', { solution }),
      await other.call('form_create', { edit, name: 'mine' }),
      await other.call('solution_edit_rollback', { edit }),
      await t.agent.call('solution_set', { solution, label: 'Bills' }),
    ])
      expect(answer.error).toBe('concurrent_mutation_blocked');

    expect((await other.ok('solution_edit_preview', { edit, keyword: 'form' })).items).toMatchObject([
      {
        action: 'create',
        fields: expect.arrayContaining([
          { name: 'field note', before: null, after: 'text; dimension: note; label: Remark' },
        ]),
      },
    ]);
    expect((await t.agent.ok('solution_map', { solution })).forms).toEqual([]);
    // A changed object drops what this process remembers, so the working copy comes from the database, as on another replica.
    await t.agent.ok('object_dimension_set', { object: 'invoice', name: 'note', rename: 'memo' });
    const ref = { form: 'invoice', field: 'note' };
    const shown = await t.agent.ok('form_field_show', { solution, edit, ...ref });
    expect(shown).toEqual({ properties: { type: 'text', dimension: 'memo', label: 'Remark' } });
    await t.agent.ok('form_field_set', { edit, ...ref, ...shown });
    expect((await t.agent.ok('solution_edit_commit', { edit })).version).toBe(2);
    expect(await t.agent.call('form_create', { edit, name: 'late' })).toMatchObject(refused('expired', 'committed'));
  });

  it('names the cause and the choices of bad input, and stages none of a failing batch', async () => {
    await save(SCREENS, field('note', { visible_when: { amount: { gt: 5 } } }), workflow('a', update({ note: 'x' })));
    const edit = await begin();
    const runs = (name) => ({ type: 'workflow', workflow: name });
    const cases = [
      [
        named('form_field_wire', { form: 'invoice', field: 'note', dimension: 'amount' }),
        'invalid',
        'decimal',
        'number, note',
        'money',
      ],
      [named('form_field_remove', { form: 'invoice', field: 'amount' }), 'in_use', 'field "note"'],
      [named('screen_remove', { screen: 'invoice_list' }), 'in_use', 'drawer'],
      [named('grid_view_remove', { view: 'invoice' }), 'in_use', 'invoice_list'],
      [
        named('workflow_create', { ...workflow('a', runs('b')).params, replace: true }),
        'invalid',
        'without end',
        '"a" runs "b" runs "a"',
      ],
      [workflow('c', update({ note: 'x' }, { next: 's0' })), 'invalid', 'without end', 'Choose from: end'],
      [workflow('c', { type: 'operation', operation: 'action_dispatch' }), 'invalid', 'no operation'],
      [workflow('c', update({ note: '{{record.nmber}}' })), 'invalid', 'Did you mean "number"'],
      [named('record_create', { object: 'invoice', values: {} }), 'unknown_tool', 'only staged'],
    ];
    for (const [bad, error, ...words] of cases) {
      const answer = await t.agent.call('solution_edit_apply', { edit, edits: [workflow('b', runs('a')), bad] });
      expect(answer).toMatchObject(refused(error, 'edits\\[1\\]', ...words));
    }
    expect((await t.agent.ok('solution_edit_preview', { edit })).items).toEqual([]);
  });

  it('expires after a minute without a call, and any call of its owner restarts that clock', async () => {
    const edit = await begin();
    await age(edit, 30);
    await t.agent.ok('solution_edit_preview', { edit });
    await eventually(
      async () => (await t.server.sql('SELECT FROM solution_edit_clock WHERE edit_id = $1', [edit])).length,
    );
    await t.server.sql(`UPDATE solution_edit SET began_at = now() - interval '5 min' WHERE id = $1`, [edit]);
    await t.agent.ok('form_create', { edit, name: 'lost' });
    await t.server.sql(`UPDATE solution_edit_clock SET called_at = now() - interval '61 s' WHERE edit_id = $1`, [edit]);
    expect((await t.agent.call('solution_edit_commit', { edit })).error).toBe('expired');
    expect(await show()).not.toHaveProperty('open_edit');
    expect((await t.agent.ok('solution_map', { solution, edit: await begin() })).forms).toEqual([]);
  });

  it('is held at its commit if a staged tool is at ask, also in a batch, and its clock then stops', async () => {
    await t.owner.console.ok('group_create', { name: 'finance' });
    await t.workspace.setLevel('screen_set', 'deny');
    const edit = await begin();
    const denied = await t.agent.call('solution_edit_apply', { edit, edits: [named('screen_set', { screen: 'x' })] });
    expect(denied.error).toBe('unknown_tool');
    const edits = [SCREENS, named('grid_permissions_set', { grid: 'invoice', groups: ['finance'] })];
    await t.agent.ok('solution_edit_apply', { edit, edits });

    const first = await t.agent.held('solution_edit_commit', { edit });
    const [{ diff }] = (await t.owner.console.ok('held_search', { id: first })).items;
    expect(diff[0].fields).toContainEqual({ name: 'grid invoice: groups', before: null, after: 'finance' });
    await t.agent.ok('grid_permissions_set', { edit, grid: 'invoice', groups: [] });
    expect((await t.workspace.allow(first)).error).toBe('stale');

    const second = await t.agent.held('solution_edit_commit', { edit });
    await t.server.sql(`UPDATE exec SET ended_at = ended_at - interval '5 min' WHERE id = $1`, [first]);
    await age(edit, 600);
    expect((await t.workspace.allow(second)).data.version).toBe(2);
  });

  it('merges what a person changed meanwhile, and is stale if that conflicts', async () => {
    await save(SCREENS);
    await save(named('form_set', { form: 'invoice', title: 'Bill' }));
    const edit = await begin();
    await t.agent.ok('screen_set', { edit, screen: 'overview' });
    await t.owner.console.ok('solution_revert', { solution, version: 2 });
    await t.agent.ok('solution_edit_commit', { edit });
    expect(await t.agent.ok('solution_map', { solution })).toMatchObject({
      forms: [{ label: 'Invoice' }],
      screens: { length: 4 },
    });

    const next = await begin();
    await t.agent.ok('solution_edit_apply', {
      edit: next,
      edits: [
        field('note', { label: 'Remark' }),
        named('grid_create', { name: 'big', object: 'invoice', sort: ['amount'] }),
      ],
    });
    await t.owner.console.ok('solution_revert', { solution, version: 3 });
    await t.owner.console.ok('object_dimension_remove', { object: 'invoice', name: 'amount' });
    expect(await t.agent.ok('solution_edit_drift', { edit: next })).toMatchObject({
      solution: [
        { kind: 'form', fields: [{ name: 'title', after: 'Bill' }] },
        { action: 'archive', name: 'overview' },
      ],
      objects: [{ name: 'invoice', fields: [{ name: 'amount', after: null }] }],
      conflicts: [expect.stringContaining('form invoice was also changed'), expect.stringContaining('grid "big"')],
    });
    expect((await t.agent.call('solution_edit_commit', { edit: next })).error).toBe('stale');
    await t.owner.console.ok('solution_edit_rollback', { edit: next });
    expect(await t.agent.call('solution_edit_commit', { edit: next })).toMatchObject(
      refused('expired', 'closed by a person'),
    );
    expect(await t.owner.console.call('solution_publish', { solution })).toMatchObject(
      refused('invalid', 'amount \\(removed\\)'),
    );
  });
});

it("closes a frozen solution and its objects to agents' writes, and not to people's", async () => {
  await save(SCREENS);
  const edit = await begin();
  expect(await t.owner.console.ok('solution_freeze_set', { solution, frozen: true })).not.toHaveProperty('open_edit');
  const column = { object: 'invoice', name: 'due', type: 'date' };
  for (const [tool, params] of [
    ['form_create', { edit, name: 'late' }],
    ['solution_edit_begin', { solution }],
    ['solution_publish', { solution }],
    ['variable_create', { solution, environment: 'current', name: 'A', value: '1' }],
    ['object_dimension_add', column],
  ])
    expect([tool, (await t.agent.call(tool, params)).error]).toEqual([tool, 'frozen']);
  await t.agent.ok('record_create', { object: 'invoice', values: { number: 'A' } });
  await t.owner.console.ok('object_dimension_add', column);
  await save(named('form_field_add', { form: 'invoice', name: 'due', type: 'date' }));
  await t.owner.console.ok('solution_freeze_set', { solution, frozen: false });
  await begin();
});

describe('a published solution', () => {
  it('follows renames, keeps its dimensions from being removed, and moves by a remap', async () => {
    await publish(named('grid_view_set', { view: 'invoice', where: { amount: { gt: 15 } }, sort: ['-amount'] }));
    await t.agent.ok('object_dimension_set', { object: 'invoice', name: 'amount', rename: 'net' });
    await t.agent.ok('object_set', { object: 'invoice', name: 'bill' });
    const { items } = await t.agent.ok('grid_query', { solution, grid: 'invoice', view: 'invoice' });
    expect(items.map(({ values }) => values.net)).toEqual(['30.50', '20.50']);

    const remove = () => t.owner.console.call('object_dimension_remove', { object: 'bill', name: 'net' });
    expect(await remove()).toMatchObject(refused('in_use', '"billing"', 'field amount'));
    expect((await t.owner.console.call('object_archive', { object: 'bill' })).error).toBe('in_use');
    await t.agent.ok('object_dimension_add', { object: 'bill', name: 'gross', type: 'decimal' });
    await save(named('form_field_remap', { form: 'invoice', field: 'amount', dimension: 'gross' }));
    const [view] = (await t.agent.ok('solution_map', { solution, kind: 'view', name: 'invoice' })).views;
    expect(view.outline).toMatchObject({ sort: '-gross', where: '{"gross":{"gt":15}}' });
    await t.owner.console.ok('solution_publish', { solution });
    expect((await remove()).status).toBe('done');
  });

  it('has the variables of its last publish, and outside production only dry-runs', async () => {
    const variable = (tool, environment, value) => t.agent.ok(tool, { solution, environment, name: 'NOTE', value });
    await save(
      SCREENS,
      workflow('flow', update({ note: '{{variables.NOTE}}' })),
      named('form_workflow_attach', { form: 'invoice', workflow: 'flow' }),
    );
    await variable('variable_create', 'current', 'trial');
    expect(await t.owner.console.call('solution_publish', { solution })).toMatchObject(
      refused('invalid', 'production lacks', 'NOTE'),
    );
    expect((await show()).environments.map(({ version }) => version)).toEqual([2, null, null]);
    await variable('variable_create', 'production', 'real');
    await t.workspace.allow(await t.agent.held('solution_publish', { solution }));
    await variable('variable_set', 'production', 'later');

    const create = (environment) => dispatch(t.agent, 'invoice_create', { environment, input: { number: '{{now}}' } });
    const { steps } = (await create('testing')).data;
    expect(steps.map(({ outcome, diff }) => [outcome, diff[0].fields])).toEqual([
      ['dry_run', [{ name: 'number', before: null, after: '{{now}}' }]],
      ['dry_run', [{ name: 'note', before: null, after: 'trial' }]],
    ]);
    expect(await count()).toBe(3);
    expect((await invoice((await create('production')).data.record)).values).toMatchObject({
      number: '{{now}}',
      note: 'real',
    });
    expect((await create('production')).error).toBe('taken');
    await t.owner.console.ok('solution_unpublish', { solution });
    expect((await create('production')).error).toBe('not_found');
  });

  it('has the server enforce every rule of its forms', async () => {
    await publish(
      named('form_lookup_add', {
        form: 'invoice',
        name: 'corrects',
        object: 'invoice',
        where: { status: { eq: 'paid' } },
      }),
      field('number', { validation: { pattern: '[A-Z]+-\\d+|(a+)+', max_length: 60 } }),
      field('amount', { validation: { min: 1, rule: { amount: { ne: 13 } } } }),
      field('status', { default: 'open', read_only: true }),
      field('note', { required: true, visible_when: { amount: { gt: 100 } } }),
    );
    const create = (input) => dispatch(t.owner.console, 'invoice_create', { input: { number: 'A-1', ...input } });
    for (const [input, message] of [
      [{ number: ' ' }, 'number: This is required'],
      [{ number: 'a1' }, 'number: This does not have'],
      [{ number: `${'a'.repeat(50)}!` }, 'number: This does not have'],
      [{ amount: '0.5' }, 'amount: Enter at least 1'],
      [{ amount: '1,5' }, 'amount: Enter a number'],
      [{ amount: 13 }, 'amount: This value is not allowed'],
      [{ amount: 101 }, 'note: This is required'],
      [{ note: 'unasked' }, 'note: It cannot be set'],
      [{ status: 'paid' }, 'status: It cannot be set'],
      [{ corrects: ids[0] }, 'corrects: Choose one'],
      [{ colour: 'red' }, 'unknown field "colour"'],
    ])
      expect(await create(input)).toMatchObject(refused('invalid', message));
    const { record } = (await create({ amount: 101, note: 'why', corrects: ids[1] })).data;
    expect((await invoice(record)).values).toEqual({ number: 'A-1', amount: '101', status: 'open', note: 'why' });
    expect((await dispatch(t.agent, 'invoice_update', { record, expected_version: 7, input: {} })).error).toBe('stale');
  });

  it("shows and allows only what a member's groups may", async () => {
    const clerk = await member('clerks', { rows: { status: { eq: 'open' } }, hidden: ['note'] });
    await t.owner.console.ok('group_create', { name: 'finance' });
    expect((await clerk.agent.call('grid_query', { solution, grid: 'invoice' })).error).toBe('not_found');
    await publish(
      named('grid_create', { name: 'all', object: 'invoice' }),
      named('grid_permissions_set', { grid: 'all', groups: ['finance'] }),
      named('action_permissions_set', { action: 'invoice_create', groups: ['finance'] }),
      named('screen_component_set', {
        screen: 'invoice_list',
        component: 'sum',
        type: 'metric',
        grid: 'invoice',
        function: 'sum',
        dimension: 'amount',
      }),
      named('screen_component_set', { screen: 'invoice_list', component: 'closed', type: 'metric', grid: 'all' }),
      ...action({ type: 'condition', where: { note: { is_null: true } } }, update({ amount: 0 })),
    );
    const grid = { solution, grid: 'invoice', view: 'invoice' };
    const page = await clerk.agent.ok('grid_query', grid);
    expect(page.columns.map(({ name }) => name)).toEqual(['number', 'amount', 'status']);
    expect(page.items).toMatchObject(
      [3, 1].map((nth) => ({ values: { number: `INV-${nth}` }, actions: ['invoice_update'] })),
    );
    const { url } = await clerk.console.ok('runtime_export', { ...grid, format: 'csv', keyword: 'inv-3' });
    expect((await (await fetch(url)).text()).trim().split(/\r?\n/)).toEqual([
      'number,amount,status',
      'INV-3,30.50,open',
    ]);

    const screen = { solution, screen: 'invoice_list' };
    const { components } = (await clerk.console.ok('runtime_open', screen)).screen;
    expect(components.map(({ name, grid: of }) => [name, of?.adds])).toEqual([
      ['list', undefined],
      ['sum', undefined],
    ]);
    expect((await clerk.console.ok('runtime_figures', { ...screen, component: 'sum' })).rows).toEqual([
      { sum_amount: '41.00' },
    ]);
    for (const [answer, error] of [
      [await clerk.console.call('runtime_figures', { ...screen, component: 'closed' }), 'not_found'],
      [await clerk.agent.call('grid_query', { solution, grid: 'all' }), 'not_found'],
      [await clerk.agent.call('grid_query', { ...grid, environment: 'current' }), 'not_found'],
      [await clerk.agent.call('grid_query', { ...grid, sort: ['note'] }), 'invalid'],
      [await dispatch(clerk.console, 'invoice_create', { input: { number: 'A' } }), 'forbidden'],
      [await dispatch(clerk.console, 'invoice_update', { record: ids[1] }), 'not_found'],
      [await dispatch(clerk.console, 'go', { record: ids[0] }), 'forbidden'],
    ])
      expect(answer).toMatchObject({ error });
    await t.agent.ok('solution_set', { solution, groups: ['finance'] });
    await t.owner.console.ok('solution_publish', { solution });
    expect((await clerk.agent.ok('solution_search')).items).toEqual([]);
    expect((await clerk.agent.call('grid_query', grid)).error).toBe('not_found');
  });
});

describe('a run', () => {
  const COPY = { type: 'create', values: { number: 'copy of {{record.number}}' } };

  it('holds a step at ask also after a click, goes on once it is allowed, and applies a repeated step once', async () => {
    await publish(...action(COPY, { type: 'archive', record: '{{steps.s0.id}}' }, update({ status: 'paid' })));
    const run = await go(t.owner.console);
    expect(run).toMatchObject({
      status: 'waiting',
      awaits: { kind: 'held' },
      steps: [{ outcome: 'done' }, { outcome: 'waiting' }],
    });
    expect(await count()).toBe(4);
    await t.owner.console.ok('held_answer', { id: run.awaits.id, answer: 'allow' });
    expect((await ended(run)).status).toBe('done');

    // As if the worker had died after each call, before it stored the step.
    await t.server.sql(
      `UPDATE workflow_run SET status = 'waiting', steps = '[]', awaits = $2,
         progress = jsonb_set(progress::jsonb, '{place}', '0')::json WHERE id = $1`,
      [run.id, run.awaits.id],
    );
    expect(await ended(run)).toMatchObject({ status: 'done', steps: { length: 3 } });
    expect([await count(), (await invoice()).version]).toEqual([3, 2]);
    expect((await t.owner.console.ok('change_undo', { correlation_id: run.correlation_id })).undone).toBeGreaterThan(0);
    expect((await invoice()).values.status).toBe('open');
  });

  it("calls a connection's operation at its level, and not outside production", async () => {
    const parameters = [{ name: 'number', in: 'query', schema: { type: 'string' } }];
    const paths = { '/reminders': { post: { operationId: 'remind', parameters, responses: {} } } };
    const spec = { openapi: '3.1.0', info: { title: 'Post', version: '1' }, paths };
    await t.owner.console.ok('connection_set', { name: 'post', kind: 'openapi', base_url: service.origin, spec });
    await t.workspace.setLevel('post_remind', 'ask');
    service.answer = () => ({ ticket: 'T-7' });
    const remind = { type: 'operation', operation: 'post_remind', params: { number: '{{record.number}}' } };
    await publish(...action(remind, update({ note: 'Ticket {{steps.s0.body.ticket}}' })));

    expect((await go(t.owner.console, { environment: 'testing' })).status).toBe('done');
    const run = await go(t.owner.console);
    expect(service.requests).toEqual([]);
    await t.owner.console.ok('held_answer', { id: run.awaits.id, answer: 'allow' });
    expect((await ended(run)).status).toBe('done');
    expect(service.requests).toMatchObject([{ method: 'POST', url: '/reminders?number=INV-1' }]);
    expect((await invoice()).values.note).toBe('Ticket T-7');
  });

  it('files a proposal for a stewarded object, and fails at a step that is denied', async () => {
    await publish(
      ...action(update({ status: 'paid' }), { type: 'notify', message: '{{record.number}} is {{record.status}}' }),
    );
    const steward = await member('finance');
    await t.owner.console.ok('group_member_add', { group: 'finance', members: [t.owner.email] });
    await t.owner.console.ok('object_stewards_set', { object: 'invoice', group: 'finance' });
    const [approved, rejected] = [await go(t.agent), await go(t.owner.console, { record: ids[2] })];
    expect(approved.awaits.kind).toBe('proposal');
    await steward.console.ok('proposal_answer', { id: approved.awaits.id, answer: 'approve' });
    await steward.console.ok('proposal_answer', { id: rejected.awaits.id, answer: 'reject' });
    expect(await ended(approved)).toMatchObject({ status: 'done', steps: [{}, { message: 'INV-1 is paid' }] });
    expect(await ended(rejected)).toMatchObject({ status: 'failed', steps: [{ error: 'denied' }] });
    await eventually(() => t.server.output.includes('INV-1 is paid'));
  });

  it('waits for another member of its group, and only for the values that they were shown', async () => {
    const [clerk, manager] = [await member('clerks'), await member('managers')];
    await t.owner.console.ok('group_member_add', { group: 'managers', members: [clerk.email] });
    const ask = { type: 'approval', group: 'managers', message: 'Waive {{record.amount}}?', otherwise: 's2' };
    await publish(
      ...action(ask, update({ status: 'paid' }, { next: 'end' }), update({ note: '{{steps.s0.comment}}' })),
    );
    const answer = (person, { id }, given) =>
      person.console.call('workflow_run_answer', { id, answer: given, comment: 'No.' });
    const change = (values) => clerk.agent.ok('record_update', { object: 'invoice', id: ids[0], values });

    const [superseded, changed] = [await go(clerk.console), await go(clerk.console)];
    expect((await answer(clerk, changed, 'approve')).error).toBe('forbidden');
    expect((await answer(manager, superseded, 'approve')).error).toBe('stale');
    await change({ amount: '9000' });
    await answer(manager, changed, 'approve');
    expect(await ended(changed)).toMatchObject({
      status: 'cancelled',
      steps: [{ note: expect.stringContaining('"amount" has changed') }],
    });

    const rejected = await go(clerk.agent);
    await answer(manager, rejected, 'reject');
    expect((await ended(rejected)).status).toBe('rejected');
    expect((await invoice()).values).toMatchObject({ status: 'open', note: 'No.' });

    const revoked = await go(clerk.agent);
    await t.server.sql(
      'UPDATE access_grant SET expires_at = now() WHERE id = (SELECT grant_id FROM workflow_run WHERE id = $1)',
      [revoked.id],
    );
    await answer(manager, revoked, 'approve');
    expect((await ended(revoked)).status).toBe('failed');
    expect((await invoice()).values.status).toBe('open');
  });
});

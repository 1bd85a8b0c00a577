import { expect, it } from '@jest/globals';
import { readInput, Refusal, schemaOf, specOf } from '@remit/kernel';
import { attempt, ObjectTable, Reach } from '@remit/objects';
import * as fc from 'fast-check';
import { sharedServer } from '../../../../../test/shared-server.js';
import { linksOf } from '../model/links.js';
import { Model } from '../model/model.js';
import { changesOf } from '../model/outline.js';
import { problemsIn } from '../model/problems.js';
import { Dictionary } from '../model/storage.js';
import { SolutionsModule } from '../solutions.module.js';
import { EDIT, StagedTool } from './staged-tool.js';

const t = sharedServer();

const OBJECTS = {
  shop: [{ name: 'name', type: 'text' }],
  sale: [
    ...['name', 'note'].map((name) => ({ name, type: 'text' })),
    ...['net', 'gross'].map((name) => ({ name, type: 'decimal' })),
    { name: 'state', type: 'choice', options: ['new', 'paid'] },
    { name: 'shop', type: 'reference', target: 'shop' },
  ],
};

const TOOLS = new Map(
  Reflect.getMetadata('providers', SolutionsModule)
    .filter(({ prototype }) => prototype instanceof StagedTool)
    .map((Tool) => [specOf(Tool).name, { code: new Tool(), schema: schemaOf(specOf(Tool).input) }]),
);

// Few names, so that edits often meet what earlier ones made.
const one = fc.constantFrom;
const some = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const [object, part, workflow] = [one('sale', 'shop'), one('sale', 'sale', 'shop', 'extra'), one('w1', 'w2')];
const dimension = one('name', 'note', 'net', 'gross', 'state', 'shop', 'absent');
const [field, path] = [fc.oneof(dimension, one('extra')), fc.oneof(dimension, one('shop.name'))];
const type = one('text', 'textarea', 'money', 'select', 'lookup', 'checkbox');
const screen = one('sale_list', 'sale_detail', 'sale_edit', 'shop_list', 'extra');
const action = one('sale_archive', 'sale_update', 'go');
const where = one({ net: { gt: 5 } }, { state: { eq: 'paid' } }, { name: { contains: 'x' } }, { net: { gt: 'x' } }, {});
const selection = { columns: few(path), sort: few(path), where };
const ref = { form: part, field };
const step = fc.oneof(
  some({ type: one('condition'), where }),
  some({ type: one('update'), values: one({ note: '{{record.name}}' }, { net: '{{input.extra}}' }) }),
  some({ type: one('workflow'), workflow }),
  some({ type: one('approval'), group: one('staff'), message: one('{{record.net}}?', 'May I?') }),
);
const component = fc.oneof(
  some({ type: one('grid_view'), view: part }, { link: dimension }),
  some({ type: one('form'), form: part }),
  some({ type: one('chart'), grid: part, group_by: path }, { where }),
  some({ type: one('detail') }, { fields: few(path) }),
  some({ type: one('button') }, { action, opens: screen }),
  some({ remove: one(true) }),
);
const joined = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

const PARAMS = {
  form_create: some({ name: part }, { object }),
  form_set: some({ form: part }, { title: one('A', ''), next_screen: screen }),
  form_section_add: some({ form: part, name: one('s1', 's2') }, { fields: few(field) }),
  form_field_add: some({ form: part, name: field, type }, { before: field }),
  form_field_set: some({ ...ref, properties: some({ type }, { dimension }) }),
  form_field_configure: some(ref, { visible_when: where, default: one('5', ''), validation: one({ min: 1 }, {}) }),
  form_field_move: some(ref, { before: field, section: one('s1', '') }),
  form_field_remove: some(ref),
  form_field_replace: some({ ...ref, type }),
  form_field_wire: some({ ...ref, dimension: fc.oneof(dimension, one('')) }),
  form_field_remap: some({ ...ref, dimension }),
  form_lookup_add: some({ form: part, object }, { name: field }),
  form_workflow_attach: some({ form: part, workflow }),
  object_crud_setup: some({ object }),
  workflow_create: some(
    {
      name: workflow,
      object,
      steps: few(step, 1).map((steps) => steps.map((of, nth) => ({ ...of, name: `s${nth}` }))),
    },
    { replace: one(false, false, true) },
  ),
  workflow_action_wire: some({ workflow, action }, { form: part, when: where }),
  action_permissions_set: some({ action, groups: few(one('staff')) }),
  grid_create: some({ name: part, object }, { ...selection, replace: one(false, false, true) }),
  grid_permissions_set: some({ grid: part, groups: few(one('staff')) }),
  grid_view_create: some({ grid: part, name: one('extra') }, { where }),
  grid_view_set: some({ view: part }, selection),
  grid_view_configure: some({ view: part }, { row_actions: few(action), open_screen: screen, new_screen: one('') }),
  grid_view_remove: some({ view: one('extra', 'sale') }),
  grid_attach: some({ grid: part, view: part }),
  screenflow_generate: some({ objects: few(object, 1) }),
  screen_set: some({ screen }, { object: fc.oneof(object, one('')) }),
  screen_component_set: joined(some({ screen, component: one('list', 'form', 'edit', 'c') }), component),
  screen_rename: some({ screen, name: screen }),
  screen_remove: some({ screen }),
  drawer_set: some({ items: few(some({ screen })) }),
  solution_part_remove: some({
    kind: one('form', 'grid', 'workflow', 'action'),
    name: fc.oneof(part, workflow, action),
  }),
};

const START = { tool: 'screenflow_generate', params: { objects: ['sale'] } };
const anyEdits = (length) =>
  fc
    .array(fc.oneof(...Object.entries(PARAMS).map(([tool, params]) => fc.record({ tool: one(tool), params }))), {
      minLength: length,
      maxLength: length,
    })
    .map((edits) => JSON.parse(JSON.stringify([START, ...edits])));

function worldOf(objects) {
  const idOf = (name) => `00000000-0000-7000-8000-00000000000${Object.keys(objects).indexOf(name)}`;
  const tables = Object.entries(objects).map(([name, given]) => {
    const dimensions = given.map(({ target, ...rest }, id) => ({ ...rest, id, targetId: target && idOf(target) }));
    return new ObjectTable({ id: idOf(name), name, dimensions, permits: [], formerly: [], label: null });
  });
  return { reach: new Reach({ tables, views: [] }), groups: [{ id: 'g', name: 'staff' }], isOperation: () => false };
}

it('leaves a valid model after any sequence of edits, and never changes an earlier one', async () => {
  const world = worldOf(OBJECTS);
  const dictionary = Dictionary.of(world.reach);
  const applied = new Set();
  const property = fc.property(anyEdits(120), (edits) => {
    let model = Model.of([]);
    for (const { tool, params } of edits) {
      const { code, schema } = TOOLS.get(tool);
      const text = JSON.stringify(model.parts);
      const edited = attempt(() => code.apply(model, readInput(schema, { ...EDIT, ...params }), world));
      if (JSON.stringify(model.parts) !== text) throw new Error(`${tool} changed the model that it was given.`);
      if (edited instanceof Refusal) continue;
      applied.add(tool);
      ({ model } = edited);
      expect(problemsIn({ model, world })).toEqual([]);
      expect(model.parts.flatMap(linksOf).filter((key) => !model.at(key))).toEqual([]);
    }
    const stored = model.parts.map((part) => dictionary.stored(part, model));
    expect(changesOf(Model.of(dictionary.spoken(stored)).since(model), [])).toEqual([]);
  });
  await fc.assert(property, { seed: 8, numRuns: 40, endOnFailure: true });
  expect([...applied].sort()).toEqual([...TOOLS.keys()].sort());
});

it('leaves the stored solution untouched by a rollback, and valid by a commit', async () => {
  for (const [name, dimensions] of Object.entries(OBJECTS)) await t.agent.ok('object_create', { name, dimensions });
  await t.owner.console.ok('group_create', { name: 'staff' });
  await t.workspace.setLevel('*', 'allow');
  const solution = 'shops';
  await t.agent.ok('solution_create', { name: solution });
  const stored = async () => [
    await t.server.sql(`SELECT v.*, s.digest FROM version v JOIN solution s USING (id) ORDER BY v.version`),
    await t.agent.ok('solution_map', { solution }),
  ];
  const endings = new Set();
  const property = fc.property(anyEdits(20), fc.boolean(), async (edits, commits) => {
    const before = await stored();
    const { edit } = await t.agent.ok('solution_edit_begin', { solution });
    for (const { tool, params } of edits) {
      const { error = 'none' } = await t.agent.call(tool, { edit, ...params });
      expect(['none', 'invalid', 'not_found', 'taken', 'in_use']).toContain(error);
    }
    const staged = await t.agent.ok('solution_map', { solution, edit });
    await t.agent.ok(commits ? 'solution_edit_commit' : 'solution_edit_rollback', { edit });
    endings.add(commits);
    if (commits) expect((await stored())[1]).toEqual({ ...staged, problems: [] });
    else expect(await stored()).toEqual(before);
  });
  await fc.assert(property, { seed: 8, numRuns: 8, endOnFailure: true });
  expect(endings.size).toBe(2);
});

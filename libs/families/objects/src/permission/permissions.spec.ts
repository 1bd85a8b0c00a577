import { beforeEach, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'staff';
const ALL = ['read', 'create', 'update', 'archive'];
const OWN = { email: { eq: '$caller.email' } };
let ann, ids;

const permit = (group, operations, more) =>
  t.owner.console.ok('object_permissions_set', { object, group, operations, ...more });
const valuesFor = async (actor, more) =>
  (await actor.ok('record_search', { object, ...more })).items.map(({ values }) => values);

beforeEach(async () => {
  ann = await t.workspace.add('member');
  await t.workspace.group('Staff', ann);
  await t.agent.ok('object_create', {
    name: object,
    dimensions: [
      { name: 'badge', type: 'text', unique: true },
      { name: 'name', type: 'text' },
      { name: 'email', type: 'email' },
      { name: 'salary', type: 'integer' },
      { name: 'boss', type: 'reference', target: object },
    ],
  });
  const rows = [
    { badge: 'secret-a', name: 'A', email: ann.email, salary: 111 },
    { badge: 'secret-b', name: 'B', email: 'b@example.com', salary: 222 },
  ];
  ids = (await t.agent.ok('record_bulk_insert', { object, rows })).outcomes.map(({ id }) => id);
});

it("keeps to the rule's rows in searches, totals, references and writes", async () => {
  await permit('Staff', ALL, { rows: OWN });
  await t.agent.ok('record_update', { object, id: ids[0], values: { boss: ids[1] } });
  expect(await ann.agent.ok('record_search', { object })).toMatchObject({ total_count: 1, items: [{ id: ids[0] }] });
  expect(await valuesFor(ann.agent, { keyword: 'secret-b' })).toEqual([]);
  expect((await ann.agent.ok('record_show', { object, id: ids[0], expand: ['boss'] })).references.boss).toBeNull();
  for (const [tool, params, error] of [
    ['record_show', { id: ids[1] }, 'not_found'],
    ['record_update', { id: ids[1], values: { name: 'x' } }, 'not_found'],
    ['record_archive', { ids: [ids[1]] }, 'not_found'],
    ['record_create', { values: { email: ann.email, boss: ids[1] } }, 'invalid'],
    ['record_create', { values: { email: 'b@example.com' } }, 'forbidden'],
    ['record_create', { values: {}, dry_run: true }, 'forbidden'],
    ['record_update', { id: ids[0], values: { email: 'b@example.com' } }, 'forbidden'],
    ['record_bulk_upsert', { key: 'badge', rows: [{ badge: 'secret-b', email: ann.email }] }, 'taken'],
  ]) {
    expect([tool, (await ann.agent.call(tool, { object, ...params })).error]).toEqual([tool, error]);
  }
  const mixed = await ann.agent.call('record_bulk_insert', { object, rows: [{ email: ann.email }, { name: 'C' }] });
  expect(mixed.message).toMatch(/^Nothing was written. rows\[1\] would put the record outside/);
  await ann.agent.ok('record_create', { object, values: { email: ann.email, boss: ids[0] } });
  expect(await valuesFor(t.agent)).toHaveLength(3);
});

it('treats a hidden dimension exactly as one that does not exist', async () => {
  await permit('Staff', ALL, { hidden: ['salary', 'badge'] });
  for (const [tool, params] of [
    ['record_search', (name) => ({ where: { [name]: { gt: 200 } } })],
    ['record_search', (name) => ({ sort: [name] })],
    ['record_search', (name) => ({ fields: [name] })],
    ['record_update', (name) => ({ id: ids[0], values: { [name]: 111 } })],
    ['record_bulk_upsert', (name) => ({ key: name, rows: [] })],
  ]) {
    const hidden = await ann.agent.call(tool, { object, ...params('salary') });
    const absent = await ann.agent.call(tool, { object, ...params('salarx') });
    expect([hidden.error, hidden.message]).toEqual(['invalid', absent.message.replace('salarx', 'salary')]);
  }
  expect(await valuesFor(ann.agent, { keyword: 'secret' })).toEqual([]);
  const seen = [
    await ann.agent.ok('object_show', { object }),
    await ann.agent.ok('record_search', { object, per_page: 1 }),
    await ann.agent.ok('record_update', { object, id: ids[0], values: { name: 'Ann' } }),
    await ann.agent.ok('record_archive', { object, ids, dry_run: true }),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/salary|badge|secret/);
  expect((await valuesFor(t.agent))[0]).toMatchObject({ name: 'Ann', salary: 111, badge: 'secret-a' });
});

it('gives a person in two groups each value that one of them may see, and no more', async () => {
  await t.workspace.group('Self', ann);
  await permit('Staff', ['read', 'update'], { hidden: ['salary'], read_only: ['name'] });
  await permit('Self', ['read', 'update'], { rows: OWN, read_only: ['salary'] });
  expect((await valuesFor(ann.agent)).map(({ salary }) => salary)).toEqual([111, null]);
  expect(await valuesFor(ann.agent, { where: { salary: { gt: 200 } } })).toEqual([]);
  expect((await valuesFor(ann.agent, { sort: ['-salary'] })).map(({ name }) => name)).toEqual(['A', 'B']);

  const update = (id, values) => ann.agent.call('record_update', { object, id, values });
  expect((await update(ids[0], { name: 'Ann', salary: 111 })).status).toBe('done');
  expect((await update(ids[0], { salary: 999 })).message).toContain('values.salary is read-only');
  expect((await update(ids[1], { name: 'x' })).error).toBe('forbidden');
  expect((await update(ids[1], { salary: 222 })).message).toBe((await update(ids[1], { salary: 1 })).message);
  expect((await update(ids[1], { salary: null, badge: 'b' })).data.values.salary).toBeNull();
  expect((await valuesFor(t.agent))[1].salary).toBe(222);
  expect((await ann.agent.call('record_create', { object, values: {} })).error).toBe('forbidden');
});

it('withholds a replayed result once the permissions have narrowed', async () => {
  await permit('Staff', ALL);
  const call = () =>
    ann.agent.call('record_update', { object, id: ids[1], values: { name: 'x' }, idempotency_key: 'k' });
  expect((await call()).data.values.salary).toBe(222);
  await permit('Staff', ALL, { hidden: ['salary'] });
  expect(await call()).toMatchObject({ error: 'forbidden', message: expect.stringContaining('withheld') });
  await permit('Staff', []);
  expect((await call()).error).toBe('not_found');
});

it('shows a stored diff as its reader may see it now, also after a rename', async () => {
  await permit('Staff', ALL);
  const id = await ann.agent.held('record_archive', { object, ids });
  await t.agent.ok('object_dimension_set', { object, name: 'salary', rename: 'pay' });
  await t.agent.ok('object_dimension_add', { object, name: 'salary', type: 'text' });
  await permit('Staff', ALL, { rows: OWN, hidden: ['pay', 'badge'] });
  const { diff } = (await ann.console.ok('held_search', { id })).items[0];
  expect(diff.map(({ label, fields }) => [label, fields.map(({ name }) => name)])).toEqual([
    ['A', ['name', 'email']],
    [ids[1], []],
  ]);
});

it('shows people the records that they are about to create under their rule', async () => {
  await t.workspace.setLevel('record_create', 'ask');
  for (const rows of [OWN, { created_by: { eq: '$caller.id' } }]) {
    await permit('Staff', ALL, { rows });
    const id = await ann.agent.held('record_create', { object, values: { email: ann.email } });
    expect((await ann.console.ok('held_search', { id })).items[0].diff[0].fields).toMatchObject([{ after: ann.email }]);
  }
});

it('has an admin answer for permissions, and refuses ones that make no sense', async () => {
  const set = (more) => t.agent.call('object_permissions_set', { object, group: 'Staff', operations: ALL, ...more });
  for (const [more, cause] of [
    [{ rows: { email: { ne: '$caller.emial' } } }, 'unknown variable'],
    [{ rows: { emial: { eq: 'x' } } }, 'Did you mean "email"'],
    [{ hidden: ['pay'] }, 'does not have'],
    [{ operations: ['update'] }, 'must include read'],
  ]) {
    expect((await set(more)).message).toContain(cause);
  }
  await t.workspace.setLevel('object_permissions_set', 'allow');
  const { data } = await t.workspace.allow((await set({ rows: OWN, hidden: ['salary'] })).held.id);
  expect(data.permissions).toEqual([{ group: 'Staff', operations: ALL, rows: OWN, hidden: ['salary'], read_only: [] }]);
});

it('takes as stewards only a group of at least two', async () => {
  const set = (group) => t.owner.console.call('object_stewards_set', { object, group });
  expect((await set('Staff')).message).toContain('at least two');
  await t.workspace.group('Stewards', ann, t.owner);
  expect((await set('Stewards')).data.stewards).toBe('Stewards');
  expect((await set(null)).data.stewards).toBeNull();
});

import { beforeEach, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'sale';
const SUM = [{ function: 'sum', dimension: 'amount' }];
const rowsOf = async (actor, name, more) =>
  (await actor.ok('record_search', { object: name, ...more })).items.map(({ values }) => values);
const figures = async (actor, params) =>
  (await actor.ok('record_aggregate', { object, ...params })).items.map(({ group, values }) => ({
    ...group,
    ...values,
  }));

beforeEach(async () => {
  const text = (name) => ({ name, type: 'text' });
  await t.agent.ok('object_create', { name: 'customer', dimensions: [text('name'), text('country')] });
  const dimensions = [
    { name: 'customer', type: 'reference', target: 'customer' },
    { name: 'amount', type: 'decimal' },
    { name: 'day', type: 'date' },
  ];
  await t.agent.ok('object_create', { name: object, dimensions });
  const customers = [
    { name: 'A', country: 'DE' },
    { name: 'B', country: 'FR' },
  ];
  const [a, b] = (await t.agent.ok('record_bulk_insert', { object: 'customer', rows: customers })).outcomes;
  const rows = [
    { customer: a.id, amount: '0.1', day: '2027-01-05' },
    { customer: a.id, amount: '0.2', day: '2027-01-31' },
    { customer: b.id, amount: '9007199254740993.01', day: '2027-02-01' },
    {},
  ];
  await t.agent.ok('record_bulk_insert', { object, rows });
});

it('aggregates exactly, by path and by period', async () => {
  expect(await figures(t.agent, { aggregates: [{ function: 'count' }, ...SUM] })).toEqual([
    { count: 4, sum_amount: '9007199254740993.31' },
  ]);
  const aggregates = [
    ...SUM,
    { function: 'avg', dimension: 'amount', name: 'mean' },
    { function: 'max', dimension: 'day' },
  ];
  expect(await figures(t.agent, { group_by: ['customer.country'], aggregates, having: { mean: { lt: 1 } } })).toEqual([
    { 'customer.country': 'DE', sum_amount: '0.3', mean: '0.15', max_day: '2027-01-31' },
  ]);
  expect(await figures(t.agent, { group_by: ['day:month'], sort: ['-count', '-day:month'] })).toEqual([
    { 'day:month': '2027-01-01', count: 2 },
    { 'day:month': '2027-02-01', count: 1 },
    { 'day:month': null, count: 1 },
  ]);
  expect(await figures(t.agent, { where: { id: { in: [] } } })).toEqual([{ count: 0 }]);
  for (const [params, cause] of [
    [{ group_by: ['customer.contry'] }, 'Did you mean "country"'],
    [{ group_by: ['amount:month'] }, 'no date'],
    [{ aggregates: [{ function: 'sum', dimension: 'day' }] }, 'sum takes integer, decimal'],
  ]) {
    expect((await t.agent.call('record_aggregate', { object, ...params })).message).toContain(cause);
  }
});

it('reads a view through the record tools, follows renames, and keeps what it uses', async () => {
  const where = { 'customer.country': { eq: 'DE' } };
  await t.agent.ok('object_view_create', { name: 'german', object, dimensions: ['amount', 'customer.name'], where });
  await t.agent.ok('object_dimension_set', { object: 'customer', name: 'name', rename: 'title' });
  expect(await rowsOf(t.agent, 'german', { sort: ['-amount'], keyword: 'a' })).toEqual([
    { amount: '0.2', 'customer.title': 'A' },
    { amount: '0.1', 'customer.title': 'A' },
  ]);
  expect(await figures(t.agent, { object: 'german', group_by: ['customer.title'], aggregates: SUM })).toEqual([
    { 'customer.title': 'A', sum_amount: '0.3' },
  ]);
  expect(await t.agent.ok('object_view_sql', { name: 'german' })).toMatchObject({
    sql: expect.stringContaining('LEFT JOIN'),
    params: ['"DE"'],
  });
  expect((await t.agent.call('record_create', { object: 'german', values: {} })).message).toContain('is a view');
  const removal = await t.owner.console.call('object_dimension_remove', { object: 'customer', name: 'country' });
  expect(removal).toMatchObject({ error: 'in_use', message: expect.stringContaining('"german"') });

  await t.agent.ok('object_view_set', { name: 'german', dimensions: [], where: {}, group_by: ['customer.title'] });
  const { items, next_cursor } = await t.agent.ok('record_search', { object: 'german', per_page: 2 });
  expect(await rowsOf(t.agent, 'german', { cursor: next_cursor })).toEqual([{ 'customer.title': 'B', count: 1 }]);
  expect((await t.agent.ok('record_show', { object: 'german', id: items[1].id })).values.count).toBe(2);
  await t.agent.ok('object_view_set', { name: 'german', archive: true });
  expect((await t.agent.ok('version_search', { uri: 'remit://views/german' })).total_count).toBe(3);
  expect((await t.agent.ok('object_map')).objects[1]).toMatchObject({ name: object, views: [] });
});

it("opens nothing through a view, a join or an aggregate that the caller's groups do not", async () => {
  const person = await t.workspace.add('viewer');
  await t.workspace.group('Readers', person);
  const permit = (params) =>
    t.owner.console.ok('object_permissions_set', { group: 'Readers', operations: ['read'], ...params });
  await permit({ object, hidden: ['amount'], rows: { day: { is_null: false } } });
  await t.agent.ok('object_view_create', { name: 'all', object, dimensions: ['day', 'amount', 'customer.name'] });
  await t.agent.ok('object_view_create', { name: 'large', object, dimensions: ['day'], where: { amount: { gt: 1 } } });
  await t.agent.ok('object_view_create', { name: 'total', object, aggregates: SUM });

  const { agent } = person;
  expect((await rowsOf(agent, 'all'))[0]).toEqual({ day: '2027-01-05' });
  expect((await agent.ok('object_show', { object })).views.map(({ name }) => name)).toEqual(['all']);
  expect((await agent.call('record_search', { object: 'large' })).error).toBe('not_found');
  for (const params of [{ aggregates: SUM }, { group_by: ['amount'] }, { group_by: ['customer.name'] }]) {
    expect((await agent.call('record_aggregate', { object, ...params })).error).toBe('invalid');
  }
  await permit({ object: 'customer', rows: { country: { eq: 'DE' } } });
  expect(await figures(agent, { group_by: ['customer.name'] })).toEqual([
    { 'customer.name': null, count: 1 },
    { 'customer.name': 'A', count: 2 },
  ]);
});

import { expect, it } from '@jest/globals';
import { Actor, TestServer } from '@remit/testing';
import { Client } from 'pg';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const add = (name, more) => t.agent.call('object_dimension_add', { object: 'invoice', name, type: 'text', ...more });
const dimensionNames = async () =>
  (await t.agent.ok('object_show', { object: 'invoice' })).dimensions.map(({ name }) => name);

it('takes any reasonable name, since physical names come from ids', async () => {
  const long = 'x'.repeat(59);
  const names = [`${long}a`, `${long}b`, 'order', 'user', 'größe', 'Due date', 'constructor', 'version', '金額'];
  const values = Object.fromEntries(names.map((name) => [name, `${name}!`]));
  for (const object of [`${long}a`, `${long}b`, 'user']) {
    await t.agent.ok('object_create', {
      name: object,
      dimensions: names.map((name) => ({ name, type: 'text', unique: true })),
    });
    await t.agent.ok('record_create', { object, values });
    const where = { [`größe`.normalize('NFD')]: { eq: 'größe!' }, version: { eq: 'version!' } };
    expect((await t.agent.ok('record_search', { object, where, sort: ['order'] })).items).toMatchObject([
      { version: 1, values },
    ]);
  }
});

it('refuses a definition that makes no sense, and changes nothing', async () => {
  await t.workspace.invoices(1);
  for (const [name, more, error, cause] of [
    ['Number', {}, 'taken', 'already'],
    ['id', {}, 'invalid', 'filters use'],
    ['a"b', {}, 'invalid', 'must start with a letter'],
    ['kind', { type: 'choice' }, 'invalid', 'needs options'],
    ['kind', { type: 'choice', options: ['a', 'A'] }, 'invalid', 'twice'],
    ['kind', { type: 'string' }, 'invalid', 'must be one of text'],
    ['parent', { type: 'reference', target: 'invoce' }, 'not_found', 'Did you mean "invoice"?'],
    ['owner', { required: true }, 'invalid', 'has records'],
  ]) {
    expect(await add(name, more)).toMatchObject({ error, message: expect.stringContaining(cause) });
  }
  expect((await t.agent.call('object_create', { name: 'Invoice', dimensions: [] })).error).toBe('taken');
  expect(await dimensionNames()).toEqual(['number', 'amount', 'status', 'note']);
});

it('shows references from and to an object, its own among them', async () => {
  await t.agent.ok('object_create', {
    name: 'team',
    dimensions: [{ name: 'parent', type: 'reference', target: 'team' }],
  });
  await t.agent.ok('object_create', {
    name: 'worker',
    dimensions: [{ name: 'team', type: 'reference', target: 'team' }],
  });
  expect((await t.agent.ok('object_show', { object: 'team' })).relations).toEqual([
    { object: 'team', dimension: 'parent', target: 'team' },
    { object: 'worker', dimension: 'team', target: 'team' },
  ]);
});

it('is closed to members and viewers, who cannot tell that it exists', async () => {
  await t.workspace.invoices(1);
  const { agent } = await t.workspace.add('member');
  expect((await agent.ok('object_search')).items).toEqual([]);
  const [closed, absent] = [
    await agent.call('record_search', { object: 'invoice' }),
    await agent.call('record_search', { object: 'invoise' }),
  ];
  expect([closed.error, closed.message]).toEqual(['not_found', absent.message.replace('invoise', 'invoice')]);
});

it('adds 32 columns at once while reads go on', async () => {
  await t.workspace.invoices(50);
  const names = Array.from({ length: 32 }, (_, n) => `extra_${n}`);
  const [added, read] = await Promise.all([
    Promise.all(names.map((name) => add(name))),
    Promise.all(Array.from({ length: 100 }, () => t.agent.ok('record_search', { object: 'invoice' }))),
  ]);
  expect(read.every(({ total_count }) => total_count === 50)).toBe(true);
  expect(added.filter(({ error }) => error && error !== 'busy')).toEqual([]);
  const made = names.filter((_, index) => added[index].status === 'done');
  expect(made.length).toBeGreaterThan(0);
  expect((await dimensionNames()).slice(4).sort()).toEqual(made.sort());
});

it('answers busy while the table is locked, and leaves no metadata behind', async () => {
  await t.workspace.invoices(1);
  const [{ id }] = await t.server.sql(
    'SELECT o.id FROM object o JOIN workspace w ON w.id = workspace_id WHERE slug = $1',
    [t.workspace.slug],
  );
  const reader = new Client(t.server.databaseAs());
  await reader.connect();
  await reader.query(`BEGIN; SELECT FROM records.o_${id.replaceAll('-', '')}`);
  expect(await add('due')).toMatchObject({ error: 'busy', retryable: true });
  await reader.end();
  expect(await dimensionNames()).not.toContain('due');
  expect((await add('due')).status).toBe('done');
});

it('serves a column on one replica the moment that another has added it', async () => {
  await t.workspace.invoices(1);
  const replica = await TestServer.start({ env: { REMIT_DATA_DIR: t.server.dataDir } });
  try {
    const there = new Actor(replica.origin, t.agent.headers);
    for (const name of ['a', 'b', 'c']) {
      await there.ok('record_search', { object: 'invoice' });
      await add(name);
      expect(
        (await there.ok('record_create', { object: 'invoice', values: { number: name, [name]: 'x' } })).values[name],
      ).toBe('x');
    }
  } finally {
    await replica.stop();
  }
});

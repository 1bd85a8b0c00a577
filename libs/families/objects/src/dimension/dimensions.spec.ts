import { expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'invoice';
const set = (name, more) => t.agent.call('object_dimension_set', { object, name, ...more });
const update = (id, values) => t.agent.ok('record_update', { object, id, values });
const column = async (name, more) =>
  (await t.agent.ok('record_search', { object, ...more })).items.map(({ values }) => values[name]);

it('changes a type both ways with no loss, under statements that were already prepared', async () => {
  const [id] = await t.workspace.invoices(1);
  await set('note', { indexed: true });
  for (const [type, text, value] of [
    ['integer', '9007199254740993', '9007199254740993'],
    ['integer', '-5', -5],
    ['decimal', '12.50', '12.50'],
    ['boolean', 'false', false],
    ['date', '2027-01-31', '2027-01-31'],
    ['datetime', '2027-01-31T09:30:00.000Z', '2027-01-31T09:30:00.000Z'],
    ['email', 'a@example.com', 'a@example.com'],
  ]) {
    await update(id, { note: text });
    expect((await set('note', { type })).data.type).toBe(type);
    expect(await column('note', { where: { note: { eq: value } } })).toEqual([value]);
    await set('note', { type: 'text' });
    expect(await column('note', { where: { note: { eq: text } } })).toEqual([text]);
  }
});

it('names the records that stand in the way, and changes nothing', async () => {
  const ids = await t.workspace.invoices(3);
  await update(ids[0], { note: '007' });
  await update(ids[1], { note: '7' });
  for (const [name, more, inTheWay] of [
    ['note', { type: 'integer' }, [0]],
    ['note', { required: true }, [2]],
    ['status', { options: ['open'] }, [1]],
    ['status', { unique: true }, [0, 2]],
    ['amount', { type: 'integer' }, [0, 1, 2]],
  ]) {
    const { error, message } = await set(name, more);
    expect([error, ids.flatMap((id, nth) => (message.includes(id) ? nth : []))]).toEqual(['invalid', inTheWay]);
  }
  expect((await t.agent.ok('object_show', { object })).version).toBe(1);
});

it('enforces a constraint from when it is set until it is lifted', async () => {
  const [id] = await t.workspace.invoices(1);
  await update(id, { note: 'x' });
  const create = async (values) => (await t.agent.call('record_create', { object, values })).error;
  await set('note', { required: true, unique: true });
  expect([await create({ number: 'a' }), await create({ number: 'a', note: 'x' })]).toEqual(['invalid', 'taken']);
  await set('note', { required: false, unique: false });
  expect([await create({ number: 'a' }), await create({ number: 'b', note: 'x' })]).toEqual([undefined, undefined]);
});

it("changes a choice's options 2,000 times without using up a column", async () => {
  await t.workspace.invoices(1);
  for (let n = 0; n < 2_000; n++) expect((await set('status', { options: ['open', `o${n}`] })).status).toBe('done');
  await t.agent.ok('record_create', { object, values: { number: 'N', status: 'o1999' } });
  await t.agent.ok('object_dimension_add', { object, name: 'due', type: 'date' });
}, 180_000);

it('answers writers and readers rightly, or with busy, while a type changes', async () => {
  await t.workspace.invoices(1);
  const answers = [];
  const use = async (client) => {
    for (let n = 0; n < 25; n++) {
      answers.push(await t.agent.call('record_create', { object, values: { number: `${client}-${n}`, note: '5' } }));
      answers.push(await t.agent.call('record_search', { object, where: { note: { eq: '5' } } }));
    }
  };
  const flip = async () => {
    for (let n = 0; n < 10; n++) answers.push(await set('note', { type: n % 2 ? 'text' : 'integer' }));
  };
  await Promise.all([use(1), use(2), use(3), flip()]);
  expect(answers.filter(({ error }) => error && error !== 'busy')).toEqual([]);
});

it("frees a removed dimension's name, and keeps one that a row rule tests", async () => {
  await t.workspace.invoices(1);
  await t.workspace.group('Clerks', t.owner);
  const rule = { object, group: 'Clerks', operations: ['read'], rows: { status: { eq: 'paid' } } };
  await t.owner.console.ok('object_permissions_set', rule);
  const remove = (name) => t.owner.console.call('object_dimension_remove', { object, name });
  expect(await remove('status')).toMatchObject({ error: 'in_use', message: expect.stringContaining('"Clerks"') });
  expect((await set('status', { options: ['open'] })).error).toBe('in_use');
  await set('status', { rename: 'state' });
  expect((await t.agent.ok('object_show', { object })).permissions[0].rows).toEqual({ state: { eq: 'paid' } });

  await remove('number');
  await t.agent.ok('object_dimension_add', { object, name: 'number', type: 'integer' });
  await t.agent.ok('record_create', { object, values: { number: 2 } });
  expect(await column('number')).toEqual([null, 2]);
});

it('archives an object only once nothing uses it, and brings it back whole', async () => {
  const [, old] = await t.workspace.invoices(2);
  await t.agent.ok('object_create', { name: 'line', dimensions: [{ name: 'of', type: 'reference', target: object }] });
  const archive = (name) => t.owner.console.call('object_archive', { object: name });
  expect(await archive(object)).toMatchObject({ error: 'in_use', message: expect.stringContaining('line.of') });
  await archive('line');
  await archive(object);
  expect((await t.agent.call('record_search', { object })).error).toBe('not_found');

  await t.workspace.invoices(1);
  expect((await t.agent.ok('version_show', { uri: `remit://records/invoice/${old}` })).values.number).toBe('INV-2');
  expect((await t.agent.call('object_set', { object, restore: true })).error).toBe('taken');
  await t.agent.ok('object_set', { object, restore: true, name: 'old invoice' });
  expect([await column('number'), await column('number', { object: 'old invoice' })]).toEqual([
    ['INV-1'],
    ['INV-1', 'INV-2'],
  ]);
});

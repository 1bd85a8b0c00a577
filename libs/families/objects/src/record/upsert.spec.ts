import { expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const upsert = (key, rows) => t.agent.call('record_bulk_upsert', { object: 'invoice', key, rows });
const all = async () => (await t.agent.ok('record_search', { object: 'invoice' })).items;

it('has an outcome for each row, in order, and makes no version for an unchanged one', async () => {
  const ids = await t.workspace.invoices(2);
  const rows = [{ number: 'NEW' }, { number: 'INV-2', amount: '20.50' }, { number: 'INV-1', note: 'x' }];
  expect((await upsert('number', rows)).data).toMatchObject({
    count: 2,
    outcomes: [
      { outcome: 'created', version: 1 },
      { outcome: 'unchanged', id: ids[1], version: 1 },
      { outcome: 'updated', id: ids[0], version: 2 },
    ],
  });
  expect((await all())[0].values).toEqual({ number: 'INV-1', amount: '10.50', status: 'open', note: 'x' });
  expect((await upsert('number', rows)).data.count).toBe(0);
});

it('lets rows that are keyed by id trade unique values', async () => {
  const [a, b] = await t.workspace.invoices(2);
  await upsert('id', [{ id: a, number: 'INV-2' }, { id: b, number: 'INV-1' }, { number: 'INV-3' }]);
  expect((await all()).map(({ values }) => values.number)).toEqual(['INV-2', 'INV-1', 'INV-3']);
});

it('writes nothing if any row is bad, and names it', async () => {
  const [a] = await t.workspace.invoices(2);
  const before = await all();
  for (const [key, rows, cause] of [
    ['status', [], 'not unique. Use one of id, number'],
    ['number', [{ number: 'X' }, { number: 'X' }], 'rows[1].number repeats the key "X" of rows[0]'],
    ['number', [{ note: 'x' }], 'rows[0].number is the key'],
    [
      'number',
      [
        { number: 'INV-1', note: 'x' },
        { number: 'Y', amount: 'much' },
      ],
      'rows[1].amount must be',
    ],
    ['id', [{ id: a, note: 'x' }, { number: 'INV-2' }], 'rows[1].number must be unique'],
  ]) {
    expect((await upsert(key, rows)).message).toContain(cause);
  }
  expect(await all()).toEqual(before);
});

it('creates a record once when calls race for its key', async () => {
  await t.workspace.invoices(0);
  const answers = await Promise.all([1, 2, 3, 4].map((n) => upsert('number', [{ number: 'N', note: `${n}` }])));
  expect(answers.map(({ data }) => data.outcomes[0].version).sort()).toEqual([1, 2, 3, 4]);
});

import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const DIMENSIONS = [
  { name: 'code', type: 'text', unique: true },
  { name: 'amount', type: 'decimal' },
  { name: 'extra', type: 'json' },
];

const values = fc.record(
  {
    code: fc.constantFrom('a', 'b', 'c', 'd', 'e', null),
    amount: fc.constantFrom('0.1', '0.10', '9007199254740993', null),
    extra: fc.constantFrom({ b: 1, a: [null] }, 'text', 0, false, null),
  },
  { requiredKeys: [] },
);
const step = fc.record({
  kind: fc.constantFrom('insert', 'update', 'update', 'upsert', 'archive', 'revert', 'undo call', 'undo client'),
  who: fc.nat(1),
  pick: fc.nat(),
  other: fc.nat(),
  rows: fc.array(values, { minLength: 1, maxLength: 3 }),
});

/** Every record as `id → [version, archived, values]`. */
async function rowsOf(object) {
  const rows = {};
  for (const archived of [false, true]) {
    const { items } = await t.agent.ok('record_search', { object, archived, per_page: 100 });
    for (const { id, version, values } of items) rows[id] = [version, archived, values];
  }
  return rows;
}

/** The same for one record, from nothing but the differences that its history lists. */
async function replay(object, id) {
  const { items } = await t.agent.ok('version_search', { uri: `remit://records/${object}/${id}`, per_page: 100 });
  const state = { '(archived)': false, code: null, amount: null, extra: null };
  items.reverse().forEach(({ version, fields }, nth) => {
    expect([version, version === 1 || fields.length > 0]).toEqual([nth + 1, true]);
    for (const { name, before, after } of fields) {
      expect(state[name]).toEqual(before);
      state[name] = after;
    }
  });
  const { '(archived)': archived, ...rest } = state;
  return [items.length, archived, rest];
}

const liveValues = (rows) =>
  Object.entries(rows)
    .flatMap(([id, [, archived, values]]) => (archived ? [] : [[id, values]]))
    .sort();

it('replays to the current rows after any sequence of writes, reverts and undos', async () => {
  await t.workspace.setLevel('*', 'allow');
  const agents = [t.agent, (await t.workspace.add('admin')).agent];
  const grants = await Promise.all(agents.map(async (agent) => (await agent.ok('user_whoami')).grant.id));
  const applied = new Set();
  let made = 0;

  const property = fc.property(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
    const object = `thing${made++}`;
    await t.agent.ok('object_create', { name: object, dimensions: DIMENSIONS });
    const first = await t.agent.call('record_create', { object, values: {} });
    const calls = [first.meta.correlation_id];
    const since = (await t.agent.ok('record_show', { object, id: first.data.id })).created_at;

    for (const { kind, who, pick, other, rows } of steps) {
      const before = await rowsOf(object);
      const ids = Object.keys(before).sort();
      const id = ids[pick % ids.length];
      const [tool, params] = {
        insert: ['record_bulk_insert', { object, rows }],
        update: ['record_update', { object, id, values: rows[0] }],
        upsert: ['record_bulk_upsert', { object, key: 'code', rows }],
        archive: ['record_archive', { object, ids: [id, ids[other % ids.length]] }],
        revert: ['record_revert', { object, id, version: 1 + (other % before[id][0]) }],
        'undo call': ['change_undo', { correlation_id: calls[pick % calls.length] }],
        'undo client': ['change_undo', { grant: grants[other % 2], since }],
      }[kind];
      const { error, meta } = await agents[who].call(tool, params);
      const after = await rowsOf(object);
      if (error) {
        expect(['taken', 'invalid', 'not_found']).toContain(error);
        expect(after).toEqual(before);
        continue;
      }
      calls.push(meta.correlation_id);
      if (JSON.stringify(after) !== JSON.stringify(before)) applied.add(kind);
      // Whatever a call did, undoing it at once gives back the rows that it found.
      if (other % 4 > 0) continue;
      expect((await agents[who].ok('change_undo', { correlation_id: meta.correlation_id })).left).toEqual([]);
      expect(liveValues(await rowsOf(object))).toEqual(liveValues(before));
    }
    for (const [id, row] of Object.entries(await rowsOf(object))) expect(await replay(object, id)).toEqual(row);
  });
  await fc.assert(property, { seed: 4, numRuns: 20 });
  expect(applied.size).toBe(7);
}, 120_000);

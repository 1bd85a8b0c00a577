import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { latency, timed } from '../measure.js';

const ROWS = Number(process.env.BENCH_ROWS ?? 1_000_000);
const BATCH = 10_000;
const PER_ACCOUNT = 100;
const REGIONS = ['north', 'south', 'east', 'west'];
const object = 'entry';

const ENTRY = [
  { name: 'number', type: 'text', required: true, unique: true },
  { name: 'account', type: 'text', indexed: true },
  { name: 'region', type: 'choice', options: REGIONS, indexed: true },
  { name: 'amount', type: 'decimal' },
  { name: 'note', type: 'text' },
];

interface Found<Item> {
  readonly items: readonly Item[];
  readonly total_count: number;
}

interface Outcomes {
  readonly count: number;
  readonly outcomes: readonly { readonly id: string }[];
}

const entries = (from: number, more: object = {}): object[] =>
  Array.from({ length: BATCH }, (_, nth) => {
    const n = from + nth;
    const account = `A${n % (ROWS / PER_ACCOUNT)}`;
    return { number: `E-${n}`, account, region: REGIONS[n % REGIONS.length], amount: '0.01', ...more };
  });

const below = (limit: number): number => Math.floor(Math.random() * limit);

async function page(call: Driver, where: object, least: number): Promise<void> {
  const { items, total_count } = await call<Found<object>>('record_search', { object, where });
  assert(items.length === 20 && total_count >= least);
}

async function upsert(call: Driver, rows: readonly object[], written: number): Promise<void> {
  assert.equal((await call<Outcomes>('record_bulk_upsert', { object, key: 'number', rows })).count, written);
}

async function sum(call: Driver, params: object, rowsPerGroup: number): Promise<void> {
  const aggregates = [{ function: 'sum', dimension: 'amount' }];
  const { items } = await call<Found<{ values: object }>>('record_aggregate', { object, aggregates, ...params });
  assert.deepEqual(items[0]?.values, { sum_amount: (rowsPerGroup / 100).toFixed(2) });
}

/** History, undo, aggregates and upserts on a large object. `BENCH_ROWS` takes a multiple of 10,000. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const { agent } = workspace.owner;
  await workspace.setLevel('change_undo', 'allow');
  await agent.ok('object_create', { name: object, dimensions: ENTRY });
  const ids: string[] = [];
  for (let done = 0; done < ROWS; done += BATCH) {
    const { outcomes } = await agent.ok<Outcomes>('record_bulk_insert', { object, rows: entries(done) });
    ids.push(...outcomes.slice(0, 10).map(({ id }) => id));
  }
  for (const id of ids) await agent.ok('record_update', { object, id, values: { note: 'checked' } });
  await workspace.server.sql('VACUUM ANALYZE');

  const anAccount = (): object => ({ account: { eq: `A${below(ROWS / PER_ACCOUNT)}` } });
  let round = 0;
  const changed = (): object[] => entries(0, { note: `round ${round++}` });
  const measures: Record<string, (call: Driver) => Promise<string>> = {
    'An indexed page': (call) => latency(() => page(call, anAccount(), PER_ACCOUNT), 200),
    'An indexed page of a quarter of the rows': (call) =>
      latency(() => page(call, { region: { eq: 'east' } }, Math.min(ROWS / REGIONS.length, 10_001)), 50),
    "One row's history": (call) =>
      latency(async () => {
        const uri = `remit://records/${object}/${ids[below(ids.length)] ?? ''}`;
        assert((await call<Found<object>>('version_search', { uri })).items.length >= 2);
      }, 200),
    'Sum of 100 rows': (call) => latency(() => sum(call, { where: anAccount() }, PER_ACCOUNT), 200),
    'Sum of all rows by group': (call) => latency(() => sum(call, { group_by: ['region'] }, ROWS / REGIONS.length), 5),
    'Upsert 10,000, all changed': (call) => latency(() => upsert(call, changed(), BATCH), 3),
    'Upsert 10,000, none changed': (call) => latency(() => upsert(call, entries(0), 0), 3),
    'Undo 10,000 changes': async (call) => {
      const { meta } = await agent.call('record_bulk_upsert', { object, key: 'number', rows: changed() });
      const undo = async (): Promise<void> =>
        assert.equal(
          (await call<{ undone: number }>('change_undo', { correlation_id: meta?.correlation_id })).undone,
          BATCH,
        );
      return `${(await timed(undo)).toFixed(0)} ms`;
    },
  };
  const drivers = Object.entries(WIRES).map(([name, wire]) => ({ name, call: driverFor(agent, wire) }));
  // The first thousand calls of a process run before its code is compiled.
  for (const { call } of drivers) await latency(() => page(call, anAccount(), PER_ACCOUNT), 500);
  const table: Record<string, Record<string, string>> = {};
  for (const [title, measure] of Object.entries(measures)) {
    const row: Record<string, string> = (table[title] = {});
    for (const { name, call } of drivers) row[name] = await measure(call);
  }
  return table;
}

import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { latency, throughput } from '../measure.js';

const ROWS = 100_000;
const CUSTOMERS = 1_000;

const ORDER = [
  { name: 'title', type: 'text', required: true },
  { name: 'customer', type: 'text', indexed: true },
  { name: 'amount', type: 'decimal' },
  { name: 'status', type: 'choice', options: ['open', 'paid', 'void'] },
  { name: 'due', type: 'date' },
];

interface Found {
  readonly items: readonly { readonly id: string; readonly values: Record<string, unknown> }[];
  readonly total_count: number;
}

let made = 0;

function order(): Record<string, string | undefined> {
  const n = made++;
  const status = ['open', 'paid', 'void'][n % 3];
  return {
    title: `Order ${n}`,
    customer: `C${n % CUSTOMERS}`,
    amount: `${n % 9000}.25`,
    status,
    due: `2027-0${(n % 9) + 1}-15`,
  };
}

const orders = (count: number): object[] => Array.from({ length: count }, order);

async function read(call: Driver): Promise<void> {
  const customer = `C${Math.floor(Math.random() * CUSTOMERS)}`;
  const { items, total_count } = await call<Found>('record_search', {
    object: 'order',
    where: { customer: { eq: customer } },
  });
  assert(
    items.length === 20 &&
      total_count === ROWS / CUSTOMERS &&
      items.every(({ values }) => values.customer === customer),
  );
}

async function create(call: Driver): Promise<void> {
  const values = order();
  assert.equal(
    (await call<Found['items'][number]>('record_create', { object: 'incoming', values })).values.title,
    values.title,
  );
}

async function insert(call: Driver, count: number): Promise<void> {
  assert.equal(
    (await call<{ count: number }>('record_bulk_insert', { object: 'incoming', rows: orders(count) })).count,
    count,
  );
}

/** Reads and writes of records by a member under a row rule, with history, audit and fsync on. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const [builder, member] = [await workspace.add('builder'), await workspace.add('member')];
  const { agent } = member;
  await workspace.group('Clerks', member);
  // Writes go to a second table of the same size, so that each read has a known answer.
  for (const object of ['order', 'incoming']) {
    await builder.agent.ok('object_create', { name: object, dimensions: ORDER });
    await workspace.owner.console.ok('object_permissions_set', {
      ...{ object, group: 'Clerks', operations: ['read', 'create'] },
      rows: { created_by: { eq: '$caller.id' } },
    });
    // Each customer has one order that the rule must keep from the reader.
    await builder.agent.ok('record_bulk_insert', { object, rows: orders(CUSTOMERS) });
    for (let done = 0; done < ROWS; done += 10_000)
      await agent.ok('record_bulk_insert', { object, rows: orders(10_000) });
  }
  await workspace.server.sql('VACUUM ANALYZE');

  const measures: Record<string, (call: Driver, asBuilder: Driver) => Promise<string>> = {
    'Read 20 of 100,000': (call) => throughput(() => read(call)),
    'Create one': (call) => throughput(() => create(call)),
    'Insert 1,000': (call) => latency(() => insert(call, 1_000)),
    'Insert 10,000': (call) => latency(() => insert(call, 10_000), 3),
    'One read alone': (call) => latency(() => read(call), 200),
    'One create alone': (call) => latency(() => create(call), 200),
    'Text search, no index': (call) =>
      latency(() => call('record_search', { object: 'order', keyword: 'order 9999' }), 5),
    'Add a column': (_, asBuilder) =>
      latency(() => asBuilder('object_dimension_add', { object: 'order', name: `extra ${made++}`, type: 'text' }), 5),
    'Search the audit trail': (call) => latency(() => call('event_search', {})),
  };
  const drivers = Object.entries(WIRES).map(([name, wire]) => ({
    name,
    call: driverFor(agent, wire),
    asBuilder: driverFor(builder.agent, wire),
  }));
  const table: Record<string, Record<string, string>> = {};
  for (const [title, measure] of Object.entries(measures)) {
    const row: Record<string, string> = (table[title] = {});
    for (const { name, call, asBuilder } of drivers) row[name] = await measure(call, asBuilder);
  }
  return table;
}

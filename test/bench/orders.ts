// The workload of records: orders, read and written by a member under a row rule.
import assert from 'node:assert/strict';
import type { TestPerson, TestWorkspace } from '@remit/testing';
import type { Driver } from './drivers.js';

export const ROWS = 100_000;
export const CUSTOMERS = 1_000;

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

export function order(): Record<string, string | undefined> {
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

export const orders = (count: number): ReturnType<typeof order>[] => Array.from({ length: count }, order);

export const anyCustomer = (): string => `C${Math.floor(Math.random() * CUSTOMERS)}`;

export async function read(call: Driver): Promise<void> {
  const customer = anyCustomer();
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

export async function create(call: Driver): Promise<void> {
  const values = order();
  assert.equal(
    (await call<Found['items'][number]>('record_create', { object: 'incoming', values })).values.title,
    values.title,
  );
}

export async function insert(call: Driver, count: number): Promise<void> {
  assert.equal(
    (await call<{ count: number }>('record_bulk_insert', { object: 'incoming', rows: orders(count) })).count,
    count,
  );
}

export async function fill(workspace: TestWorkspace): Promise<Record<'builder' | 'member', TestPerson>> {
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
  return { builder, member };
}

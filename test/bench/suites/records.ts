import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { latency, throughput } from '../measure.js';
import { create, fill, insert, read } from '../orders.js';

/** Reads and writes of records by a member under a row rule, with history, audit and fsync on. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const { builder, member } = await fill(workspace);
  let added = 0;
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
      latency(() => asBuilder('object_dimension_add', { object: 'order', name: `extra ${added++}`, type: 'text' }), 5),
    'Search the audit trail': (call) => latency(() => call('event_search', {})),
  };
  const drivers = Object.entries(WIRES).map(([name, wire]) => ({
    name,
    call: driverFor(member.agent, wire),
    asBuilder: driverFor(builder.agent, wire),
  }));
  const table: Record<string, Record<string, string>> = {};
  for (const [title, measure] of Object.entries(measures)) {
    const row: Record<string, string> = (table[title] = {});
    for (const { name, call, asBuilder } of drivers) row[name] = await measure(call, asBuilder);
  }
  return table;
}

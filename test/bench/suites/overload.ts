import assert from 'node:assert/strict';
import { TestWorkspace } from '@remit/testing';
import { CONNECTIONS, driverFor, WIRES, type Driver } from '../drivers.js';
import { duringFlood, type Flood } from '../flood.js';
import { quantile, residentMemory, SECONDS, timed } from '../measure.js';
import { create, fill, order, read } from '../orders.js';

type Table = Record<string, Record<string, string>>;

const CALLS = Number(process.env.BENCH_CALLS ?? 1_000_000);
const STEPS = 10;

const READ = { tool: 'record_search', params: { object: 'order', where: { customer: { eq: 'C1' } } } };
const FLOODS: Record<string, Flood> = {
  '32 readers': { ...READ, connections: 32 },
  '500 readers': { ...READ, connections: 500 },
  '500 writers': { tool: 'record_create', params: { object: 'incoming', values: order() }, connections: 500 },
  '100 text searches': { ...READ, params: { object: 'order', keyword: 'order 9999' }, connections: 100 },
  '2,000 readers': { ...READ, connections: 2_000 },
};

/** Four reads to one create, over every wire in turn. */
async function memoryOverCalls(drivers: readonly Driver[], pid: number | undefined): Promise<string[]> {
  const readings: string[] = [];
  let made = 0;
  const connection = async (until: number): Promise<void> => {
    while (made < until) {
      const call = drivers[made % drivers.length];
      assert(call);
      await (made++ % 5 === 0 ? create(call) : read(call));
    }
  };
  for (let step = 1; step <= STEPS; step++) {
    await Promise.all(Array.from({ length: CONNECTIONS }, () => connection((CALLS * step) / STEPS)));
    readings.push(residentMemory(pid));
  }
  return readings;
}

/** One client that reads and creates in turn, with one call at a time. */
async function quietLatency(call: Driver, mark: () => string): Promise<Record<string, string>> {
  const [reads, creates]: [number[], number[]] = [[], []];
  const search = { object: 'invoice', where: { number: { eq: 'INV-1' } } };
  for (const end = performance.now() + SECONDS * 1000; performance.now() < end;) {
    const found = async (): Promise<void> =>
      assert.equal((await call<{ total_count: number }>('record_search', search)).total_count, 1);
    reads.push(await timed(found));
    creates.push(await timed(() => call('record_create', { object: 'invoice', values: { number: mark() } })));
  }
  const spread = (samples: number[]): string =>
    `${quantile(samples, 0.5).toFixed(1)} ms, p99 ${quantile(samples, 0.99).toFixed(0)} ms`;
  return { 'Quiet read': spread(reads), 'Quiet create': spread(creates) };
}

/** The server's memory over a million calls, and then a quiet workspace's latency beside a flooding one. */
export async function suite(workspace: TestWorkspace): Promise<Table> {
  const { server } = workspace;
  const { member } = await fill(workspace);
  const drivers = Object.values(WIRES).map((wire) => driverFor(member.agent, wire));
  const readings = await memoryOverCalls(drivers, server.pid);
  console.log(`Memory after each ${(CALLS / STEPS).toLocaleString('en')} calls: ${readings.join(', ')}`);

  const quiet = await TestWorkspace.create(server);
  await quiet.invoices(100);
  assert(WIRES.REST);
  const call = driverFor(quiet.owner.agent, WIRES.REST);
  let made = 0;
  const measure = (): Promise<Record<string, string>> => quietLatency(call, () => `Q-${made++}`);
  const table: Table = { Alone: await measure() };
  for (const [title, flood] of Object.entries(FLOODS)) {
    const { result, rates } = await duringFlood(member.agent, flood, measure);
    const { done = 0, rate_limited: limited = 0, ...others } = rates;
    assert.deepEqual(others, {});
    table[`Beside ${title}`] = {
      ...result,
      'Flood served': `${done.toFixed(0)}/s`,
      'Flood rate_limited': `${limited.toFixed(0)}/s`,
      Memory: residentMemory(server.pid),
    };
  }
  return table;
}

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Page } from '@remit/kernel';
import { Pool } from 'undici';
import { Recorder } from '../../recorder.js';
import { sealFor } from '../../secrets.js';
import { descriptionOf } from '../description.js';
import { driverFor, WIRES } from '../drivers.js';
import { latency, throughput, timed, type Suite } from '../measure.js';

const KEYWORDS = [
  'list customer invoices',
  'delete a refund',
  'update the price of a prodct',
  'get',
  'large_get_order_note',
];

/** Imports, search and proxied calls. With `BENCH_STRIPE=<file>` it also imports Stripe's description. */
export const suite: Suite = async (workspace) => {
  const [{ server, owner }, service] = [workspace, await Recorder.start()];
  await server.halt();
  server.env.REMIT_EGRESS_ALLOW = service.host;
  await server.boot();
  service.answer = () => {
    service.requests = [];
    return { id: 'o1', total: 12 };
  };
  const table: Awaited<ReturnType<Suite>> = {};

  const importing = async (name: string, kind: string, file: Buffer): Promise<void> => {
    const { sealed } = await sealFor(owner.console, name, 'a secret for the benchmark', [service.host]);
    const spec_base64 = gzipSync(file).toString('base64');
    const params = { name, kind, base_url: service.origin, spec_base64, auth: { type: 'bearer', sealed } };
    const state = { count: 0, slowest: 0 };
    const meanwhile = async (): Promise<void> => {
      while (state.count === 0) {
        state.slowest = Math.max(state.slowest, await timed(() => owner.agent.ok('server_ping')));
        await sleep(20);
      }
    };
    const set = async (): Promise<void> => {
      state.count = (await owner.console.ok<{ operation_count: number }>('connection_set', params)).operation_count;
    };
    await owner.agent.ok('server_ping');
    const [time] = await Promise.all([timed(set), meanwhile()]);
    table[`Import ${name}, ${state.count} operations`] = {
      REST: `${time.toFixed(0)} ms; slowest other call ${state.slowest.toFixed(0)} ms`,
    };
  };
  if (process.env.BENCH_STRIPE) await importing('stripe', 'stripe', readFileSync(process.env.BENCH_STRIPE));
  await importing('large', 'openapi', Buffer.from(JSON.stringify(descriptionOf(10_000))));
  await workspace.setLevel('large_*', 'allow');
  const first = await timed(() => owner.agent.ok('tool_search', { keyword: 'order' }));
  table['First search, which builds the index'] = { REST: `${first.toFixed(0)} ms` };

  const direct = new Pool(service.origin);
  const alone = async (): Promise<unknown> => (await direct.request({ method: 'GET', path: '/' })).body.json();
  table['The service alone'] = { REST: await latency(alone, 2000) };
  for (const [column, wire] of Object.entries(WIRES)) {
    const call = driverFor(owner.agent, wire);
    const calling = (tool: string) => async (): Promise<void> =>
      assert.equal((await call<{ body: { total: number } }>(tool, { owner: 'a', id: 'b' })).body.total, 12);
    const note = (row: string, figure: string): void => void (table[row] = { ...table[row], [column]: figure });
    for (const keyword of KEYWORDS) {
      const search = async (): Promise<void> =>
        assert.equal((await call<Page<object>>('tool_search', { keyword })).items.length, 20);
      note(`Search "${keyword}"`, await latency(search, 50));
    }
    note('Proxied reads', await throughput(calling('large_get_order_note')));
    note('A proxied read', await latency(calling('large_get_order_note'), 2000));
    note('A proxied write', await latency(calling('large_delete_order_note'), 50));
  }
  return table;
};

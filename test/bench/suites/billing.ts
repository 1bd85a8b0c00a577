import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { latency, throughput, timed } from '../measure.js';

const APPS = 200;

interface Usage {
  readonly items: readonly { readonly quantity: number }[];
  readonly total_count: number;
}

/** A call's own path has no metering in it. The cost is that of posting its audit rows, which a change of terms forces. */
async function shareOfPosting(workspace: TestWorkspace, call: Driver): Promise<string> {
  const post = (): Promise<unknown> => workspace.owner.console.ok('billing_limit_set', { limit: 100 });
  await post();
  const calling = await timed(() => throughput(() => call('server_ping', {})));
  return `${((100 * (await timed(post))) / calling).toFixed(2)}%`;
}

/** Metering beside the cheapest call, a year of use by 200 apps, and scripts. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const { server, slug, owner } = workspace;
  server.env.REMIT_METER_SECONDS = '86400';
  await server.halt();
  await server.boot();
  await workspace.invoices(100);
  await server.sql(
    `INSERT INTO usage_day SELECT workspace_id_of($1), date '2026-01-01' + day, meter, 'app ' || app, NULL, 1, 7
     FROM generate_series(0, 364) day, generate_series(1, ${APPS}) app, unnest('{tool_calls,app_requests,storage}'::text[]) meter`,
    [slug],
  );
  await server.sql('VACUUM ANALYZE');

  const year = (by: string, lines: number) => (call: Driver) =>
    latency(async () => {
      const usage = await call<Usage>('usage_search', { by, from: '2026-01-01', to: '2026-12-31' });
      assert.deepEqual([usage.total_count, usage.items[0]?.quantity], [lines, (365 * APPS * 3) / lines]);
    });
  const script = (code: string, result: unknown) => (call: Driver) =>
    latency(async () => assert.equal((await call<{ result: unknown }>('code_run', { script: code })).result, result));
  const measures: Record<string, (call: Driver) => Promise<string>> = {
    'A year of usage by meter': year('meter', 3),
    'A year of usage by app': year('app', APPS * 3),
    'A year of usage by day': year('day', 365 * 3),
    'An empty script': script('', null),
    'A script of 100 reads': script(
      `let sum = 0;
       for (let page = 1; page <= 100; page++) sum += (await tools.record_search({ object: 'invoice', per_page: 1, page })).items.length;
       return sum;`,
      100,
    ),
    "Metering's share of a load of pings": (call) => shareOfPosting(workspace, call),
  };
  const table: Record<string, Record<string, string>> = {};
  for (const [title, measure] of Object.entries(measures)) {
    const row: Record<string, string> = (table[title] = {});
    for (const [name, wire] of Object.entries(WIRES)) row[name] = await measure(driverFor(owner.agent, wire));
  }
  return table;
}

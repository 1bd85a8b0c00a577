import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeEach, expect, it } from '@jest/globals';
import { LIMITS } from '@remit/kernel';
import { eventually, McpClient, TestWorkspace } from '@remit/testing';
import { Client } from 'pg';
import { sharedServer } from '../shared-server.js';

const AT_ONCE = 40;
const t = sharedServer({ FIXTURE_TOOLS: '1', REMIT_CALLS_AT_ONCE: String(AT_ONCE) });

let quiet;
beforeEach(async () => {
  quiet = await TestWorkspace.create(t.server);
  await Promise.all([quiet.invoices(1), t.workspace.invoices(1)]);
});

/** Makes every statement on the busy workspace's invoices slow, until the returned function is called. */
async function stall() {
  const client = new Client(t.server.databaseAs());
  await client.connect();
  const { rows } = await client.query(
    `SELECT replace(o.id::text, '-', '') AS id FROM object o JOIN workspace w ON w.id = workspace_id WHERE slug = $1`,
    [t.workspace.slug],
  );
  await client.query(`BEGIN; LOCK TABLE records.o_${rows[0].id}`);
  return () => client.end();
}

const search = ['record_search', { object: 'invoice' }];
const create = (number) => ['record_create', { object: 'invoice', values: { number } }];

it('refuses the calls past its share, and serves another workspace while the rest fill the pools', async () => {
  const client = await McpClient.connect(t.agent, '2026');
  await client.call('server_ping');
  const resume = await stall();
  const answers = [];
  const flood = Array.from({ length: AT_ONCE + 10 }, async (_, n) =>
    answers.push(await t.agent.call(...(n % 2 ? search : create(`N${n}`)))),
  );
  await eventually(() => answers.length === 10);
  const [overRest, overMcp] = await Promise.all([
    t.agent.fetch('/api/v1/server_ping'),
    client.call('server_ping'),
    quiet.owner.agent.ok(...search),
    quiet.owner.agent.ok(...create('Q')),
  ]);
  expect([overRest.status, overRest.headers.get('retry-after')]).toEqual([429, '1']);
  expect(overMcp).toMatchObject({ error: 'rate_limited', retryable: true });
  expect(answers.map(({ error }) => error)).toEqual(Array(10).fill('rate_limited'));

  await resume();
  await Promise.all([...flood, client.close()]);
  expect(answers.slice(10).map(({ status }) => status)).toEqual(Array(AT_ONCE).fill('done'));
  const made = answers.filter(({ meta }) => meta?.tool === 'record_create').length;
  expect((await t.agent.ok(...search)).total_count).toBe(1 + made);
  const { items } = await t.agent.ok('event_search', { correlation_id: answers[0].correlation_id });
  expect(items).toMatchObject([{ refusal: 'rate_limited' }]);
});

it("runs another workspace's exec while one has more than a worker takes at once", async () => {
  const file = join(t.server.dataDir, 'lines.txt');
  const hurried = t.agent.with({ prefer: 'wait=0' });
  const ids = [];
  while (ids.length < 82) ids.push((await hurried.call('fixture_append', { file, ms: 100_000 })).exec.id);
  await quiet.owner.agent.ok('fixture_append', { file });
  expect(await t.server.sql(`SELECT FROM exec WHERE state = 'running'`)).toHaveLength(64);
  for (const id of ids.reverse()) await t.agent.ok('exec_cancel', { id });
});

it("refuses a large body while the workspace's others fill its share of memory", async () => {
  const uploads = [];
  while (uploads.length < LIMITS.bodyBytesAtOnce / LIMITS.bodyBytes) {
    const headers = { ...t.agent.headers, 'content-length': LIMITS.bodyBytes };
    const upload = request(`${t.server.origin}/api/v1/record_create`, { method: 'POST', headers });
    await once(
      upload.on('error', () => undefined),
      'socket',
    );
    upload.write('{');
    uploads.push(upload);
  }
  const large = ({ agent }) =>
    agent.call('record_create', {
      object: 'invoice',
      values: { number: 'L', note: 'x'.repeat(90_000) },
      dry_run: true,
    });
  await eventually(async () => (await large(t.owner)).error === 'rate_limited');
  expect((await large(quiet.owner)).status).toBe('done');
  await t.agent.ok(...create('small'));

  for (const upload of uploads) upload.destroy();
  await eventually(async () => (await large(t.owner)).status === 'done');
});

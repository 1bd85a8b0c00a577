import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import {
  Actor,
  eventually,
  freePort,
  McpClient,
  TestPostgres,
  TestRedis,
  TestServer,
  TestWorkspace,
} from '@remit/testing';
import { migrations } from '../../migrations/index.js';
import { serviceApp } from '../service-app.js';

let postgres, redis, runner, one, two, workspace, agent, person;

beforeAll(async () => {
  [postgres, redis] = await Promise.all([TestPostgres.start(), TestRedis.start()]);
  const [port, last] = [await freePort(), await freePort()];
  const env = {
    ...{ DATABASE_URL: postgres.url, REDIS_URL: redis.url, REMIT_PUBLIC_URL: `http://localhost:${port}` },
    ...{ REMIT_MASTER_KEY: randomBytes(32).toString('base64'), FIXTURE_TOOLS: '1' },
  };
  const replica = (runnerPort, own) =>
    TestServer.start({
      env: { ...env, REMIT_ROLES: 'api,worker', REMIT_RUNNER_URL: `http://127.0.0.1:${runnerPort}` },
      port: own,
    });
  // The second one takes itself for the runner.
  [runner, one, two] = await Promise.all([TestServer.start({ env, port }), replica(port), replica(last, last)]);
});

beforeEach(async () => {
  workspace = await TestWorkspace.create(runner);
  ({ agent, console: person } = workspace.owner);
});

afterAll(async () => {
  await Promise.all([runner, one, two].map((server) => server?.stop()));
  await Promise.all([redis.kill(), postgres.stop()]);
});

const on = (server, actor) => new Actor(server.origin, actor.headers);
const file = () => join(runner.dataDir, `${workspace.slug}.txt`);

async function startExec(server, ms) {
  const hurried = on(server, agent).with({ prefer: 'wait=0' });
  const { exec } = await hurried.call('fixture_append', { file: file(), ms, once: true });
  await eventually(async () => (await agent.ok('exec_search', { id: exec.id })).items[0].progress === 0.5);
  return exec.id;
}

it('migrates an empty database once when they start together', async () => {
  expect(await postgres.sql('SELECT FROM migration')).toHaveLength(migrations.length);
  expect(await postgres.sql(`SELECT FROM workspace WHERE slug = 'development'`)).toHaveLength(1);
  for (const { output } of [runner, one, two]) expect(output).toMatch(/^Remit is serving/);
});

it('ends a call that waits on one as soon as it is answered on the other, and runs it once', async () => {
  const ids = await workspace.invoices(2);
  const client = await McpClient.connect(on(one, agent), '2026');
  const waiting = client.call('record_archive', { object: 'invoice', ids });
  const { id } = await eventually(async () => (await on(two, person).ok('held_search')).items[0]);
  const answers = await Promise.all(
    [one, two].map((server) => on(server, person).call('held_answer', { id, answer: 'allow' })),
  );
  expect(answers.map(({ status, error }) => status ?? error).sort()).toEqual(['done', 'stale']);
  const { data } = await waiting;
  expect(data.outcomes.map(({ version }) => version)).toEqual([2, 2]);
  expect(await on(two, agent).ok('held_wait', { id })).toEqual(data);
  await client.close();
});

it('applies a key once when both get it at the same time', async () => {
  await workspace.invoices(1);
  const call = { object: 'invoice', values: { number: 'X' }, idempotency_key: 'once' };
  const made = await Promise.all([one, two, one, two].map((server) => on(server, agent).ok('record_create', call)));
  expect(new Set(made.map(({ id }) => id)).size).toBe(1);
});

it('holds a changed level and a revocation on both from the next call on', async () => {
  await workspace.invoices(1);
  const client = await McpClient.connect(on(two, agent), '2025');
  const search = () =>
    Promise.all(
      [one, two].map(async (server) => {
        const { status, error } = await on(server, agent).call('record_search', { object: 'invoice' });
        return status ?? error;
      }),
    );
  expect(await search()).toEqual(['done', 'done']);
  for (const [server, level, outcome] of [
    [one, 'deny', 'unknown_tool'],
    [two, 'ask', 'held'],
    [one, 'allow', 'done'],
  ]) {
    await on(server, person).ok('tool_level_set', { tool: 'record_search', level });
    expect(await search()).toEqual([outcome, outcome]);
  }
  await eventually(() => client.listChanges.length > 0);
  await client.close();

  const [{ id }] = (await person.ok('grant_search')).items;
  await on(one, person).ok('grant_revoke', { grant: id });
  expect(await search()).toEqual(['unauthenticated', 'unauthenticated']);
});

it("leaves apps' work to the runner, and fires a schedule once, also while Redis is away", async () => {
  const app = 'clock';
  await serviceApp(workspace, app, { schedules: [{ name: 'nightly', cron: '0 3 * * *' }] });
  // SQL is never run twice, so a worker that began it without the app's files would leave it in doubt.
  for (const server of [one, two, one, two, one, two]) {
    await on(server, person).ok('app_sql_run', { app, sql: 'SELECT 1' });
  }
  const read = (server) => on(server, agent).call('app_file_read', { app, branch: 'main', path: 'package.json' });
  expect([(await read(one)).data, (await read(two)).error]).toEqual([(await read(runner)).data, 'unavailable']);
  await eventually(() => two.output.includes('must be the runner itself') || undefined);

  const fire = async (count) => {
    await postgres.sql(`UPDATE app_schedule SET next_at = date_trunc('second', now()) + interval '1 second'`);
    const runs = () => on(one, agent).ok('app_schedule_run_search', { app });
    await eventually(async () => (await runs()).items.filter(({ ended_at }) => ended_at).length >= count);
    expect((await runs()).items.map(({ outcome }) => outcome)).toEqual(Array(count).fill('succeeded'));
    expect((await agent.ok('app_log_search', { app, keyword: 'ran nightly' })).items).toHaveLength(count);
  };
  await fire(1);
  await redis.kill();
  await fire(2).finally(() => redis.boot());
});

it('keeps an exec to one worker while Redis and PostgreSQL lose what they knew of it', async () => {
  const id = await startExec(one, 6000);
  await Promise.all([redis.kill(), postgres.kill()]);
  await Promise.all([redis.boot(), postgres.boot()]);
  await agent.ok('exec_wait', { id });
  expect(readFileSync(file(), 'utf8')).toBe(`${workspace.owner.email}\n`);
});

it('finishes calls and execs in progress when it is told to stop, also while Redis is away', async () => {
  const [id] = await workspace.invoices(1);
  const held = await agent.held('record_archive', { object: 'invoice', ids: [id] });
  await startExec(one, 1500);
  const waiting = on(one, agent).call('held_wait', { id: held });
  const blocker = await postgres.pool.connect();
  await blocker.query('BEGIN; LOCK TABLE version');
  const update = on(one, agent).call('record_update', { object: 'invoice', id, values: { note: 'late' } });
  await eventually(async () => (await postgres.sql('SELECT FROM pg_locks WHERE NOT granted')).length);
  await redis.kill();

  const exits = Promise.all([runner, one, two].map((server) => server.halt('SIGTERM')));
  expect(await waiting).toMatchObject({ status: 'held', held: { id: held } });
  await eventually(() => fetch(`${one.origin}/health`).then(() => false, Boolean));
  blocker.release(true);
  expect(await update).toMatchObject({ status: 'done', data: { version: 2 } });
  expect(await exits).toEqual([0, 0, 0]);
  expect(await postgres.sql(`SELECT tool FROM exec WHERE state <> 'done'`)).toEqual([]);
  for (const { output } of [runner, one, two]) expect(output).not.toContain('unfinished');
});

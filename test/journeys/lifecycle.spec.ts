import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from '@jest/globals';
import { Actor, ERAS, eventually, McpClient, TestRedis, TestServer, TestWorkspace } from '@remit/testing';

let cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
  cleanUps = [];
});

async function start(options) {
  const server = await TestServer.start(options);
  cleanUps.push(() => server.stop());
  return server;
}

const pidFile = (server) => join(server.dataDir, 'postgres/data/postmaster.pid');
const postgresPid = (server) => Number(readFileSync(pidFile(server), 'utf8').split('\n')[0]);

it('greets a first start with a link, runs commands beside it and without it, and leaves nothing running', async () => {
  const server = await start({ product: true });
  const [link] = /http:\S+\/sign-in\/\S+/.exec(server.output);
  expect((await fetch(link, { method: 'POST', redirect: 'manual' })).status).toBe(303);
  expect(await server.remit('member', 'add', 'development', 'A@example.com', '--role', 'admin', '--steward')).toEqual({
    member: expect.any(String),
  });
  await expect(server.remit('token', 'create', 'nowhere', 'a@example.com')).rejects.toThrow('There is no workspace');

  expect(await server.halt('SIGINT')).toBe(0);
  const { token } = await server.remit('token', 'create', 'development', 'a@example.com');
  expect(existsSync(pidFile(server))).toBe(false);

  await server.boot();
  expect(server.output).not.toContain('/sign-in/');
  const agent = Actor.withToken(server.origin, token);
  expect((await agent.ok('user_whoami')).workspaces).toMatchObject([
    { slug: 'development', development: true, steward: true },
  ]);
  const commands = (await agent.ok('event_search', { keyword: 'remit' })).items.map(({ tool }) => tool);
  expect(commands).toEqual(['remit token create', 'remit member add', 'remit sign-in-link', 'remit workspace create']);
});

it('refuses a database that a newer release has migrated', async () => {
  const server = await TestServer.start({ product: true });
  await server.sql(`INSERT INTO migration (timestamp, name) VALUES (1898848000000, 'Later1898848000000')`);
  await server.halt();
  await expect(server.boot()).rejects.toThrow('A newer release');
  await server.stop();
});

it.each([
  ['PORT', 'eighty', 'PORT must be integer'],
  ['DATABASE_URL', 'mysql://user:hunter2@localhost/db', 'DATABASE_URL must match'],
])('refuses to start with a bad %s, and does not print it', async (name, value, message) => {
  const failure = await TestServer.start({ product: true, env: { [name]: value } }).catch((error) => error.message);
  expect(failure).toContain(message);
  expect(failure).not.toContain(value);
});

it.each(['the server', 'the server and its database'])(
  'recovers from kill -9 of %s, and a held call then runs once',
  async (what) => {
    const server = await start();
    const workspace = await TestWorkspace.create(server);
    const ids = await workspace.invoices(2);
    const id = await workspace.owner.agent.held('record_archive', { object: 'invoice', ids });
    await server.halt('SIGKILL');
    if (what.includes('database')) process.kill(postgresPid(server), 'SIGKILL');

    await server.boot();
    expect((await workspace.owner.console.fetch(`/held/${id}`)).status).toBe(200);
    expect((await workspace.allow(id)).data.outcomes.map(({ version }) => version)).toEqual([2, 2]);
    await server.halt();
    expect(existsSync(pidFile(server))).toBe(false);
  },
);

it('answers unavailable while the database is down, and goes on when it returns', async () => {
  const server = await start();
  const workspace = await TestWorkspace.create(server);
  const { agent } = workspace.owner;
  const ids = await workspace.invoices(1);
  const clients = [];
  for (const era of ERAS) clients.push(await McpClient.connect(agent, era));
  cleanUps.push(() => Promise.all(clients.map((client) => client.close())));

  await server.sql('ALTER ROLE remit_app NOLOGIN');
  process.kill(postgresPid(server), 'SIGQUIT');
  await eventually(async () => (await agent.call('server_ping')).error);
  for (const caller of [agent, ...clients]) {
    expect(await caller.call('record_create', { object: 'invoice', values: { number: 'X' } })).toMatchObject({
      error: 'unavailable',
      retryable: true,
    });
  }

  await eventually(() => server.sql('ALTER ROLE remit_app LOGIN'));
  expect((await agent.ok('record_search', { object: 'invoice' })).total_count).toBe(1);
  expect((await workspace.allow(await agent.held('record_archive', { object: 'invoice', ids }))).data.count).toBe(1);
});

it('runs on an ordinary PostgreSQL user and Redis, and rebuilds a lost queue from the outbox', async () => {
  const host = await start();
  await host.sql('CREATE ROLE tenant LOGIN CREATEROLE IN ROLE remit_app');
  await host.sql('CREATE DATABASE tenant OWNER tenant');
  const redis = await TestRedis.start();
  cleanUps.push(() => redis.kill());

  const shared = {
    DATABASE_URL: `postgres://tenant@/tenant?host=${host.databaseAs().host}`,
    REDIS_URL: redis.url,
  };
  const workspace = await TestWorkspace.create(await start({ env: { ...shared, REMIT_ROLES: 'api' } }));
  const { agent, console } = workspace.owner;
  const id = await agent.held('record_archive', { object: 'invoice', ids: await workspace.invoices(1) });
  await console.ok('held_answer', { id, answer: 'allow' });
  await redis.kill();
  expect((await agent.with({ prefer: 'wait=0' }).call('held_wait', { id })).status).toBe('running');

  await redis.boot();
  await start({ env: { ...shared, REMIT_ROLES: 'worker' } });
  expect((await agent.ok('held_wait', { id })).count).toBe(1);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { launchBrowser, McpClient, signedInPage, signInLink, TestServer, TestWorkspace } from '@remit/testing';
import { enter, visit } from '../apps.js';

const app = 'help-desk';
const first = { app, branch: 'tickets' };
const second = { app, branch: 'tags' };

const MOUNT = "app.get('/', home);";
const TICKETS = `import { drizzle } from 'drizzle-orm/d1';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { Hono } from 'hono';
import type { Env } from './env';

const tickets = sqliteTable('tickets', { id: integer().primaryKey(), title: text().notNull() });

export const ticketRoutes = new Hono<Env>()
  .get('/', async (c) => c.json(await drizzle(c.env.DB).select().from(tickets)))
  .post('/', async (c) => {
    const { title } = await c.req.json<{ title: string }>();
    return c.json(await drizzle(c.env.DB).insert(tickets).values({ title }).returning().get(), 201);
  });
`;
const TICKETS_TEST = `import { expect, test } from 'bun:test';
import { client } from './client';

test('a ticket can be opened', async () => {
  expect((await client()('POST', '/api/tickets', { title: 'Printer' })).status).toBe(201);
});
`;

let server, workspace, agent, browser, page, errors, url, member;

beforeAll(async () => {
  server = await TestServer.start({ product: true, env: { REMIT_WAIT_SECONDS: '20' } });
  workspace = await TestWorkspace.create(server);
  [agent, browser] = await Promise.all([McpClient.connect(workspace.owner.agent, '2026'), launchBrowser()]);
  ({ page, errors } = await signedInPage(browser, await signInLink(server, workspace.owner.email)));
  page.setDefaultTimeout(15_000);
});

afterAll(async () => {
  await Promise.all([agent?.close(), browser?.close()]);
  await server.stop();
});

/** Makes a call that waits for a person, who allows it in the browser. */
async function allowed(tool, params, look = async () => {}) {
  await page.goto(server.origin);
  const waiting = agent.call(tool, params);
  await page.getByRole('link', { name: /wants to/ }).click();
  await look();
  await page.getByRole('button', { name: 'Allow' }).click();
  const answer = await waiting;
  expect(answer).toMatchObject({ status: 'done' });
  return answer.data;
}

const write = (on, path, content) => agent.ok('app_file_write', { ...on, path, content });
const titles = async () =>
  JSON.parse((await visit(`${url}/api/tickets`, { headers: member })).text).map(({ title }) => title);
const open = (title) =>
  visit(`${url}/api/tickets`, { method: 'POST', headers: member, body: JSON.stringify({ title }) });

it('an agent builds on a branch, a person allows the promotion, and members use the app', async () => {
  ({ url } = await agent.ok('app_create', { name: app }));
  expect((await agent.ok('app_fetch', { app, path: '/' })).body).toContain(workspace.owner.email);
  for (const on of [first, second]) await agent.ok('app_branch_create', on);

  await write(
    first,
    'migrations/0001_tickets.sql',
    'CREATE TABLE tickets (id INTEGER PRIMARY KEY, title TEXT NOT NULL);',
  );
  await write(first, 'src/tickets.ts', TICKETS);
  await write(first, 'test/tickets.test.ts', TICKETS_TEST);
  expect(await agent.ok('app_test', first)).toMatchObject({ exit_code: 1 });
  await agent.ok('app_file_edit', {
    ...first,
    edits: [
      { path: 'src/index.ts', old: "from './home';", new: "from './home';\nimport { ticketRoutes } from './tickets';" },
      { path: 'src/index.ts', old: MOUNT, new: `${MOUNT}\napp.route('/api/tickets', ticketRoutes);` },
    ],
  });
  expect(await agent.ok('app_test', first)).toMatchObject({ exit_code: 0, output: expect.stringContaining('4 pass') });
  expect(await agent.ok('app_check', first)).toMatchObject({ exit_code: 0 });

  const preview = await agent.ok('app_preview', first);
  const tried = await agent.ok('app_fetch', {
    ...first,
    path: '/api/tickets',
    method: 'POST',
    body: '{"title":"Try"}',
  });
  expect([tried.status, JSON.parse(tried.body)]).toEqual([201, { id: 1, title: 'Try' }]);

  const deployment = await allowed('app_promote', first, async () => {
    expect(await page.getByRole('link', { name: preview.url }).getAttribute('href')).toBe(preview.url);
    await page.getByText('CREATE TABLE tickets').waitFor();
    await page.getByText("app.route('/api/tickets', ticketRoutes);").waitFor();
  });
  expect(deployment).toMatchObject({ number: 2, commit: preview.commit, migrations: ['0001_tickets.sql'] });
  expect((await visit(preview.url)).status).toBe(404);

  await page.goto(url);
  await page.getByText(`Hello, ${workspace.owner.email}`).waitFor();
  await page.evaluate(() => fetch('/api/tickets', { method: 'POST', body: '{"title":"Printer"}' }));
  member = await enter(url, workspace.owner);
  expect(await titles()).toEqual(['Printer']);
  expect((await visit(`${url}/api/tickets`)).status).toBe(403);
});

it('a second branch gets past behind_main, conflict, migration_clash and preview_stale', async () => {
  const tags = "app.get('/api/tags', (c) => c.json(['urgent']));";
  await write(second, 'migrations/0001_tags.sql', 'CREATE TABLE tags (name TEXT);');
  await agent.ok('app_file_edit', {
    ...second,
    edits: [{ path: 'src/index.ts', old: MOUNT, new: `${MOUNT}\n${tags}` }],
  });
  await agent.ok('app_preview', second);
  expect(await agent.call('app_promote', second)).toMatchObject({ error: 'behind_main' });

  const conflict = await agent.call('app_branch_rebase', second);
  expect(conflict).toMatchObject({ error: 'conflict', message: expect.stringContaining('src/index.ts') });
  const { content } = await agent.ok('app_file_read', { app, branch: 'main', path: 'src/index.ts' });
  await write(second, 'src/index.ts', content.replace(MOUNT, `${MOUNT}\n${tags}`));

  const resolved = { ...second, resolved: ['src/index.ts'] };
  expect(await agent.call('app_branch_rebase', resolved)).toMatchObject({ error: 'migration_clash' });
  await agent.ok('app_file_move', { ...second, from: 'migrations/0001_tags.sql', to: 'migrations/0002_tags.sql' });
  await agent.ok('app_branch_rebase', resolved);

  expect(await agent.call('app_promote', second)).toMatchObject({ error: 'preview_stale' });
  expect(await agent.ok('app_preview', second)).toMatchObject({ database_reset: true });
  expect(await allowed('app_promote', second)).toMatchObject({ migrations: ['0002_tags.sql'] });
  expect((await visit(`${url}/api/tags`, { headers: member })).text).toBe('["urgent"]');
  expect(await titles()).toEqual(['Printer']);
});

it('a rollback under load fails no request and loses no write', async () => {
  const { items } = await agent.ok('app_deployment_search', { app });
  const statuses = [];
  let loading = true;
  const load = Array.from({ length: 8 }, async () => {
    while (loading) statuses.push((await open('Load')).status);
  });
  await allowed('app_rollback', { app, deployment: items[1].id }).finally(() =>
    sleep(200).then(() => (loading = false)),
  );
  await Promise.all(load);

  expect(new Set(statuses)).toEqual(new Set([201]));
  expect(await titles()).toHaveLength(statuses.length + 1);
  expect((await visit(`${url}/api/tags`, { headers: member })).status).toBe(404);
});

it('rows that were deleted by mistake come back by restore', async () => {
  await open('Last before the mistake');
  const before = await titles();
  await sleep(1200);
  const at = new Date().toISOString();
  expect(await allowed('app_sql_run', { app, sql: 'DELETE FROM tickets' })).toMatchObject({ changes: before.length });
  expect(await titles()).toEqual([]);

  expect(await allowed('app_database_restore', { app, at })).toMatchObject({ backup: { reason: 'restore' } });
  expect(await titles()).toEqual(before);
});

it("the console shows the app's deployments, code, logs, database and backups", async () => {
  await page.goto(`${server.origin}/apps`);
  await page.getByRole('link', { name: app, exact: true }).click();
  const tab = (name) => page.getByRole('tab', { name }).click();
  await tab('Deployments');
  await page.getByRole('cell', { name: 'rollback' }).waitFor();
  await tab('Code');
  await page.getByText('src/tickets.ts').click();
  await page.getByText('export const ticketRoutes').waitFor();
  await tab('Logs');
  await page.getByText('GET /api/tickets 200').first().waitFor();
  await tab('Database');
  await page.getByLabel('SQL').fill('SELECT title FROM tickets ORDER BY id LIMIT 1');
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByRole('cell', { name: 'Printer' }).waitFor();
  await tab('Backups');
  await page.getByRole('cell', { name: 'Before a restore' }).waitFor();
  expect(errors).toEqual([]);
});

import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { postgresProgram } from '@remit/database';
import { provide } from '@remit/platform';
import { eventually, launchBrowser, signedInPage, signIn, signInLink, TestWorkspace } from '@remit/testing';
import { enter, settled, visit } from '../apps.js';
import { sealFor } from '../secrets.js';
import { previewWith, serviceApp, SOURCE } from '../service-app.js';
import { sharedServer } from '../shared-server.js';

const app = 'desk';
const on = { app, branch: 'work' };
const CANARY = 'sk_canary_7Hq2/vX9+mL4';

/** Another company's service, which echoes what it gets. */
async function service() {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({ url: request.url, headers: request.headers, body: await text(request) });
    const to = new URL(request.url, 'http://service').searchParams.get('redirect');
    response.writeHead(to ? 302 : 200, to ? { location: to } : {}).end(JSON.stringify(seen.at(-1)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { seen, host, url: `http://${host}/` };
}

const [mail, other, unlisted] = [await service(), await service(), await service()];
const t = sharedServer({ REMIT_EGRESS_ALLOW: `${mail.host},${other.host}`, REMIT_OPERATORS: 'operator@example.com' });

const get = async (path, site, agent = t.agent) =>
  JSON.parse((await agent.ok('app_fetch', { app, path, ...site })).body);
const send = (request, site) => get(`/out?${new URLSearchParams({ request: JSON.stringify(request) })}`, site);
const callTool = (tool, params = {}, site) =>
  send({ url: `http://remit.internal/api/v1/${tool}`, method: 'POST', body: JSON.stringify(params) }, site);
const setSecret = async (name, value, hosts, more) =>
  t.owner.console.call('app_setting_set', { app, ...(await sealFor(t.agent, name, value, hosts)), ...more });

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function pageOf(email) {
  const { page, errors } = await signedInPage(browser, await signInLink(t.server, email));
  page.setDefaultTimeout(20_000);
  const button = (name) => page.getByRole('button', { name, exact: true });
  return { page, errors, button };
}

describe('settings', () => {
  it('take a secret that is typed in the browser to its host, and nowhere else', async () => {
    const typed = 'typed-canary-Zq81xWv4';
    await serviceApp(t.workspace, app, {
      settings: [{ name: 'MAIL_KEY', secret: true, description: 'Sends replies.' }],
    });
    const { url } = await t.agent.ok('app_setting_ask', { app, name: 'MAIL_KEY', hosts: [mail.host], header: 'X-Key' });
    const { page, errors, button } = await pageOf(t.owner.email);
    const sentByBrowser = [];
    page.on('request', (request) => sentByBrowser.push(request.url(), request.postData()));
    await page.goto(url);
    await page.getByLabel('Value').fill(` ${typed} `);
    await button('Save').click();
    await page.getByText('Confirm each host, or take it off').waitFor();
    await page.getByRole('checkbox', { name: mail.host }).check();
    await button('Save').click();
    await page.getByText(`A secret, sent in the header X-Key to ${mail.host}`).waitFor();

    const echo = await send({ url: mail.url, headers: { 'x-key': '$MAIL_KEY' } });
    expect(mail.seen.at(-1).headers['x-key']).toBe(typed);

    await previewWith(t.workspace, app, {});
    const command = 'env; cat /proc/*/environ; grep -rs canary- /app /tmp /registry';
    const reads = ['app_setting_search', 'app_log_search', 'app_show'].map((tool) => t.agent.ok(tool, { app }));
    const results = await Promise.all([
      ...[...reads, get('/'), get('/', on), t.agent.ok('app_command_run', { ...on, command })],
      t.owner.console.ok('event_search', { per_page: 100 }),
    ]);
    const { path, env } = provide(postgresProgram());
    const dumping = ['-h', t.server.databaseAs().host, '-U', 'remit', 'postgres'];
    const dump = execFileSync(join(dirname(path), 'pg_dump'), dumping, { env, maxBuffer: Infinity }).toString();
    expect(dump).toContain('MAIL_KEY');
    const everything = JSON.stringify([sentByBrowser, echo, results, t.server.output]) + dump;
    expect(everything).toContain('[secret]');
    const spellings = [typed, ...['hex', 'base64url'].map((encoding) => Buffer.from(typed).toString(encoding))];
    expect(spellings.filter((spelling) => everything.includes(spelling))).toEqual([]);
    const files = readdirSync(t.server.dataDir, { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    const holds = ({ parentPath, name }) =>
      readFile(join(parentPath, name)).then(
        (bytes) => bytes.includes(typed),
        () => false,
      );
    for (const file of files) expect([file.name, await holds(file)]).toEqual([file.name, false]);
    expect(errors).toEqual([]);
  });

  it('are text on env, and a secret goes only where it was declared to', async () => {
    await serviceApp(t.workspace, app, { settings: [{ name: 'MAIL_KEY', secret: true }] });
    const set = (params) => t.owner.console.call('app_setting_set', { app, ...params });
    const value = 'Grüße "all" \\x41 ${x}\n';
    await set({ name: 'GREETING', value });
    const before = await get('/');
    expect(before.GREETING).toBe(value);
    await t.owner.console.ok('app_secret_rotate', { app });
    expect((await get('/')).APP_SECRET).not.toBe(before.APP_SECRET);

    const sealed = await sealFor(t.agent, 'MAIL_KEY', CANARY, [mail.host]);
    const refusals = await Promise.all([
      set({ name: 'MAIL_KEY', value: CANARY }),
      set({ ...sealed, hosts: [other.host] }),
      set({ ...sealed, name: 'OTHER_KEY' }),
      set({ name: 'APP_SECRET', value: 'mine' }),
      setSecret('MAIL_KEY', CANARY, ['shop--acme.localhost']),
    ]);
    expect(refusals.map(({ error }) => error).join()).toBe('not_sealed,not_sealed,not_sealed,variable_taken,app_host');

    await set(sealed);
    await setSecret('MAP_KEY', 'map/key+0123', [mail.host], { parameter: 'key' });
    const headers = { authorization: 'Bearer $MAIL_KEY', 'x-note': '$MAIL_KEY $MAP_KEY' };
    const echo = await send({
      url: `${mail.url}?key=$MAP_KEY&q=$MAIL_KEY`,
      method: 'POST',
      headers,
      body: '$MAIL_KEY',
    });
    const { MAIL_KEY, MAP_KEY } = await get('/');
    expect(mail.seen.at(-1)).toMatchObject({
      url: `/?key=map%2Fkey%2B0123&q=${MAIL_KEY}`,
      headers: { authorization: `Bearer ${CANARY}`, 'x-note': `${MAIL_KEY} ${MAP_KEY}` },
      body: MAIL_KEY,
    });
    expect([echo.headers.authorization, echo.url]).toEqual(['Bearer [secret]', `/?key=[secret]&q=${MAIL_KEY}`]);
    const basic = await send({ url: mail.url, headers: { authorization: `Basic ${btoa(`api:${MAIL_KEY}`)}` } });
    expect(mail.seen.at(-1).headers.authorization).toBe(`Basic ${btoa(`api:${CANARY}`)}`);
    expect(basic.headers.authorization).toContain('[secret]');

    expect((await send({ url: other.url, headers })).error).toBe('host_refused');
    const guessed = { authorization: `remit-secret-MAIL_KEY-${'0'.repeat(24)}` };
    expect((await send({ url: mail.url, headers: guessed })).error).toBe('no_secret');
    expect((await send({ url: unlisted.url })).error).toBe('host_refused');
    expect((await send({ url: `${mail.url}?redirect=${unlisted.url}` })).error).toBe('host_refused');
    await send({ url: `${mail.url}?redirect=${other.url}`, headers });
    expect([JSON.stringify(other.seen).includes('canary'), unlisted.seen]).toEqual([false, []]);

    await previewWith(t.workspace, app, {});
    expect(await get('/', on)).toMatchObject({
      GREETING: value,
      APP_SECRET: expect.not.stringContaining((await get('/')).APP_SECRET),
    });
    expect((await send({ url: mail.url, headers }, on)).error).toBe('no_secret');
    expect((await send({ url: mail.url }, on)).error).toBe('preview');

    await t.workspace.allow(await t.agent.held('app_setting_archive', { app, name: 'MAIL_KEY' }));
    expect((await send({ url: mail.url, headers: { authorization: MAIL_KEY } })).error).toBe('no_secret');
    expect((await t.agent.ok('app_setting_search', { app })).items).toMatchObject([
      { name: 'MAIL_KEY', set: false },
      { name: 'GREETING', value },
      { name: 'MAP_KEY', kind: 'secret', value: null, hosts: [mail.host], parameter: 'key' },
    ]);
  });
});

describe('an app that calls tools', () => {
  it('does so as its own account, with the tools that a person allowed and at the levels of the workspace', async () => {
    await t.workspace.invoices(2);
    await serviceApp(t.workspace, app, {});
    const search = { object: 'invoice' };
    expect((await callTool('record_search', search)).error).toBe('forbidden');

    await t.workspace.setLevel('app_promote', 'allow');
    await previewWith(t.workspace, app, { 'remit.json': { tools: ['record_search', 'record_create'] } });
    expect((await callTool('record_search', search, on)).error).toBe('preview');
    const id = await t.agent.held('app_promote', on);
    const { diff } = (await t.owner.console.ok('held_search')).items[0];
    expect(diff.find(({ kind }) => kind === 'grant').fields).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: 'tools', after: 'record_create, record_search' }),
        expect.objectContaining({ name: 'responsible', after: t.owner.email }),
      ]),
    );
    await t.workspace.allow(id);

    const { account, deployments } = await t.agent.ok('app_show', { app });
    expect((await callTool('record_search', search)).error).toBe('not_found');
    await t.workspace.group('Apps', account);
    await t.owner.console.ok('object_permissions_set', { ...search, group: 'Apps', operations: ['read', 'create'] });
    const found = await callTool('record_search', search);
    expect(found.data.total_count).toBe(2);
    const { items } = await t.owner.console.ok('event_search', { correlation_id: found.meta.correlation_id });
    expect(JSON.stringify(items)).toContain(account.email);
    expect((await callTool('tool_call', { tool: 'member_search' })).error).toBe('forbidden');
    expect((await callTool('held_answer', { id, answer: 'allow' })).error).toBe('unknown_tool');

    await t.workspace.setLevel('record_create', 'ask');
    const { held } = await callTool('record_create', { ...search, values: { number: 'FROM-APP' } });
    await t.owner.console.ok('held_answer', { id: held.id, answer: 'allow' });
    await eventually(async () => (await callTool('held_wait', { id: held.id })).status === 'done');

    await t.workspace.setLevel('app_rollback', 'allow');
    await t.agent.ok('app_rollback', { app, deployment: deployments[1].id });
    expect((await callTool('record_search', search)).error).toBe('forbidden');
    await t.workspace.allow(await t.agent.held('app_rollback', { app, deployment: deployments[0].id }));
    expect((await callTool('record_search', search)).data.total_count).toBe(3);
  });

  it("reaches a connection from production, and the connection's stand-in from a preview and from tests", async () => {
    const schema = { type: 'object', properties: { sent: { type: 'integer', example: 7 } } };
    const responses = { 200: { description: '', content: { 'application/json': { schema } } } };
    const spec = { openapi: '3.1.0', paths: { '/stats': { get: { operationId: 'stats', responses } } } };
    const connection = { name: 'mail', kind: 'openapi', base_url: mail.url, spec };
    await serviceApp(t.workspace, app, { tools: ['mail_stats'] });
    await t.workspace.group('Apps', (await t.agent.ok('app_show', { app })).account);
    await settled(t.owner.console, await t.owner.console.call('connection_set', { ...connection, groups: ['Apps'] }));
    const requests = mail.seen.length;

    const asks = "await (await fetch('http://remit.internal/api/v1/mail_stats', { method: 'POST' })).json()";
    const test = `import { test } from 'bun:test'; test('asks', async () => console.log('Sent', (${asks}).data.body.sent));`;
    await previewWith(t.workspace, app, { 'test/stand-in.test.ts': test });
    expect((await callTool('mail_stats', {}, on)).data.body).toEqual({ sent: 7 });
    expect((await t.agent.ok('app_test', on)).output).toContain('Sent 7');
    expect((await callTool('mail_stats')).error).toBe('unknown_tool');
    expect(mail.seen).toHaveLength(requests);

    await t.workspace.setLevel('mail_stats', 'allow');
    expect((await callTool('mail_stats')).data.status).toBe(200);
    expect(mail.seen.at(-1).url).toBe('/stats');
  });
});

describe('webhooks', () => {
  it('reach a private app once each, and only with the right signature', async () => {
    const url = await serviceApp(t.workspace, app, {
      webhooks: [{ service: 'github', verify: 'github', secret: 'HOOK' }],
    });
    const deliver = (id, body, key = 'the signing secret', path = '/webhooks/github') => {
      const signature = `sha256=${createHmac('sha256', key).update(body).digest('hex')}`;
      const headers = { 'x-github-delivery': id, 'x-hub-signature-256': signature, 'remit-webhook-id': 'forged' };
      return visit(url + path, { method: 'POST', headers, body });
    };
    expect(JSON.parse((await deliver('a', '{}')).text).error).toBe('no_secret');
    await setSecret('HOOK', 'the signing secret', []);

    expect((await deliver('a', '{}', 'another')).status).toBe(401);
    expect((await deliver('a', '{}', 'another', '//%77ebhooks/github')).status).toBe(401);
    expect((await deliver('a', '{}', undefined, '/webhooks/stripe')).status).toBe(404);
    expect((await t.agent.ok('app_log_search', { app, kind: 'request', keyword: 'POST' })).items).toEqual([]);

    const twice = await Promise.all([deliver('a', '{ "é": 1 }\r\n'), deliver('a', '{ "é": 1 }\r\n')]);
    expect(twice.map((answer) => answer.text).sort()).toEqual(['stored', '{"repeat":true}']);
    expect((await deliver('b', 'fail once')).status).toBe(500);
    const search = async (params) => (await t.agent.ok('app_webhook_delivery_search', { app, ...params })).items;
    expect(await search({ status: 'failed', keyword: 'ONCE' })).toMatchObject([{ id: 'b' }]);
    expect((await deliver('b', 'fail once')).text).toBe('stored');
    expect(await search()).toMatchObject([
      { id: 'b', status: 'handled' },
      { id: 'a', service: 'github', body: '{ "é": 1 }\r\n' },
    ]);
  });
});

describe('the directory', () => {
  it('offers exactly the deployment that an operator passed, without its data, settings or history', async () => {
    const manifest = {
      tools: ['record_search'],
      settings: [{ name: 'GREETING' }],
      schedules: [{ name: 'nightly', cron: '0 3 1 7 *' }],
    };
    await serviceApp(t.workspace, app, manifest);
    await t.owner.console.ok('app_setting_set', { app, name: 'GREETING', value: 'theirs' });
    await t.owner.console.ok('app_sql_run', { app, sql: "INSERT INTO webhook_deliveries (id) VALUES ('theirs')" });
    const description = 'Tickets for a small support team.';
    const { id: listing } = (await t.workspace.allow(await t.agent.held('app_publish', { app, description }))).data;
    const ours = await TestWorkspace.create(t.server, '--name', 'Installers');
    const { agent, console: person } = ours.owner;
    expect((await agent.ok('app_public_search')).items).toEqual([]);
    expect((await agent.call('app_install', { listing })).error).toBe('not_public');

    await previewWith(t.workspace, app, { 'src/index.ts': SOURCE.replace('VERSION', 'Unreviewed') });
    await t.owner.console.ok('app_promote', on);
    await ours.add('viewer', 'operator@example.com');
    const operator = await signIn(t.server, 'operator@example.com');
    const review = { slug: t.workspace.slug, app, deployment: 2, verdict: 'pass' };
    expect((await t.owner.console.call('app_review', review)).error).toBe('not_operator');
    expect((await operator.call('app_review', { ...review, deployment: 3 })).error).toBe('stale');
    const reviewing = await pageOf('operator@example.com');
    await reviewing.page.goto(`${t.server.origin}/apps/-/reviews`);
    await reviewing.button('Read the code').click();
    await reviewing.page.getByText('src/index.ts').click();
    await reviewing.page.getByText('VERSION ran').waitFor();
    await reviewing.button('Pass').click();
    await reviewing.page.getByText('Nothing awaits review').waitFor();

    const { page, errors, button } = await pageOf(ours.owner.email);
    await page.goto(`${t.server.origin}/apps/-/directory`);
    await page.getByText(description).waitFor();
    await button('Install').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Install' }).click();
    await page.getByText('Not set').waitFor();
    await page.getByRole('tab', { name: 'Schedules' }).click();
    await button('Run now').click();
    await button('Log').click();
    await page.getByText('VERSION ran nightly').waitFor();
    expect([...errors, ...reviewing.errors]).toEqual([]);

    const { url, account } = await agent.ok('app_show', { app });
    expect(account).toMatchObject({ tools: ['record_search'], responsible: ours.owner.email });
    expect((await get('/', {}, agent)).GREETING).toBeUndefined();
    expect((await person.ok('app_sql_run', { app, sql: 'SELECT * FROM webhook_deliveries' })).rows).toEqual([]);
    await agent.ok('app_branch_create', on);
    await agent.ok('app_seed_update', on);
    const repository = join(t.server.dataDir, 'apps', (await agent.ok('app_show', { app })).id, 'git');
    const history = execFileSync('git', ['--git-dir', repository, 'log', '--all', '--format=%ce']).toString();
    expect(history.trim().split('\n')).toEqual([ours.owner.email, 'seed@remit.invalid']);

    const headers = await enter(url, ours.owner);
    expect((await visit(url, { headers })).status).toBe(200);
    await t.owner.console.ok('app_publish', { app, listed: false });
    expect(JSON.parse((await visit(url, { headers })).text).error).toBe('not_public');
    expect((await agent.ok('app_schedule_trigger', { app, name: 'nightly' })).error).toContain('no longer lists');
    expect((await agent.ok('app_public_search')).items).toEqual([]);

    await person.ok('workspace_archive');
    expect((await visit(url, { headers })).status).toBe(404);
    expect((await person.ok('member_search', { kind: 'service_account' })).items).toEqual([]);
  });
});

describe('schedules', () => {
  const YEARLY = { name: 'nightly', cron: '0 3 1 7 *', time_zone: 'Europe/Berlin' };
  const runs = async () => (await t.agent.ok('app_schedule_run_search', { app, name: 'nightly' })).items;
  const dueIn = (seconds) =>
    t.server.sql(
      `UPDATE app_schedule s SET next_at = date_trunc('second', now()) + make_interval(secs => $2) FROM workspace w
       WHERE w.id = s.workspace_id AND w.slug = $1 AND s.name = 'nightly' AND s.next_at IS NOT NULL`,
      [t.workspace.slug, seconds],
    );
  const logOfRun = (count) =>
    eventually(async () => {
      const all = await runs();
      return all.length === count && all[0].ended_at && t.agent.ok('app_schedule_run_show', { app, id: all[0].id });
    });

  it('run once for each due time, in the current deployment, also beside a replica, after a restart and a new master key', async () => {
    await serviceApp(t.workspace, app, { schedules: [YEARLY, { name: 'broken', cron: '0 0 1 7 *' }] });
    await setSecret('MAIL_KEY', CANARY, [mail.host]);
    expect(await t.agent.ok('app_schedule_trigger', { app, name: 'broken' })).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('Out of paper'),
    });
    await dueIn(1);
    expect(await logOfRun(1)).toMatchObject({
      outcome: 'succeeded',
      log: [expect.stringContaining('VERSION ran nightly')],
    });

    await t.agent.ok('app_branch_create', on);
    await t.agent.ok('app_file_write', {
      ...on,
      path: 'remit.json',
      content: '{"schedules":[{"name":"a","cron":"0 0 30 2 *"}]}',
    });
    expect(await t.agent.call('app_preview', on)).toMatchObject({
      error: 'invalid',
      message: expect.stringContaining('0 3 * * *'),
    });
    await previewWith(t.workspace, app, {
      'src/index.ts': SOURCE.replace('VERSION', 'Second'),
      'remit.json': { schedules: [YEARLY] },
    });
    expect(await t.agent.ok('app_schedule_pause', { app, name: 'nightly' })).toMatchObject({
      paused: true,
      next_at: null,
    });
    await t.owner.console.ok('app_promote', on);
    expect((await t.agent.ok('app_show', { app })).schedules).toMatchObject([{ name: 'nightly', paused: true }]);
    await dueIn(-60);
    expect((await t.agent.ok('app_schedule_resume', { app, name: 'nightly' })).next_at).toMatch(/-07-01T01:00:00/);

    const keyFile = join(t.server.dataDir, 'master.key');
    const oldKey = readFileSync(keyFile, 'utf8');
    const replica = await t.server.replica({ REMIT_ROLES: 'runner' });
    try {
      await get('/');
      const elsewhere = (await signIn(replica, t.owner.email)).with({ 'remit-workspace': t.workspace.slug });
      await elsewhere.ok('app_setting_set', { app, name: 'SET_BY', value: 'a replica' });
      await eventually(async () => (await get('/')).SET_BY === 'a replica');
      for (let call = 0; call < 6; call++) await elsewhere.ok('app_sql_run', { app, sql: 'SELECT 1' });
      await dueIn(1);
      await logOfRun(2);
    } finally {
      await replica.stop();
    }

    await t.server.remit('master-key', 'rotate');
    expect(readFileSync(keyFile, 'utf8')).not.toBe(oldKey);
    await dueIn(4);
    await t.server.halt('SIGKILL');
    await t.server.boot();
    expect((await logOfRun(3)).log).toEqual([expect.stringContaining('Second ran nightly')]);
    const authorized = { url: mail.url, headers: { authorization: '$MAIL_KEY' } };
    expect((await send(authorized)).headers.authorization).toBe('[secret]');

    await t.server.halt();
    writeFileSync(keyFile, Buffer.alloc(32, 1).toString('base64'));
    await t.server.boot();
    expect(t.server.output).toContain('stored secrets will not open');
    expect((await send(authorized)).error).toBe('unopened');
    await setSecret('MAIL_KEY', CANARY, [mail.host]);
    expect((await send(authorized)).headers.authorization).toBe('[secret]');
    expect(await runs()).toHaveLength(3);
  });
});

import { execFile } from 'node:child_process';
import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { verifyTrail } from '@remit/governance';
import { eventually, freePort, PRODUCT, TestServer, TestWorkspace } from '@remit/testing';
import { enter, visit, worker } from '../apps.js';
import { sealFor } from '../secrets.js';
import { previewWith } from '../service-app.js';

const folder = mkdtempSync(join(tmpdir(), 'remit-backup-'));
let server;
beforeAll(async () => (server = await TestServer.start()));
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

const remit = (args, env) =>
  new Promise((resolve) =>
    execFile(process.execPath, [PRODUCT, ...args], { env: { ...server.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

const NOTES = worker(`
  await env.DB.prepare('CREATE TABLE IF NOT EXISTS notes (n INTEGER PRIMARY KEY)').run();
  if (pathname === '/add') return Response.json(await env.DB.prepare('INSERT INTO notes DEFAULT VALUES RETURNING n').first('n'));
  if (pathname === '/put') await env.BUCKET.put('kept', 'A file.');
  return Response.json({ file: await (await env.BUCKET.get('kept')).text(), key: env.APP_SECRET });`);

it('backs a busy server up, and finds everything after a restore into an empty directory', async () => {
  const workspace = await TestWorkspace.create(server);
  const { agent, console } = workspace.owner;
  const [id, other] = await workspace.invoices(2);
  await agent.ok('record_update', { object: 'invoice', id, values: { note: 'Changed.' } });
  const held = await agent.held('record_archive', { object: 'invoice', ids: [other] });
  const app = { app: 'notes' };
  const { url } = await agent.ok('app_create', { name: 'notes' });
  await previewWith(workspace, 'notes', { 'src/index.ts': NOTES });
  await console.ok('app_promote', { ...app, branch: 'work' });
  await console.ok('app_setting_set', {
    ...app,
    ...(await sealFor(agent, 'KEY', 'a-secret-value', ['api.example.com'])),
  });
  await agent.ok('artifact_pull', { name: 'report', kind: 'document' });
  await agent.ok('artifact_save', { artifact: 'report' });
  const artifact = await console.ok('artifact_access_set', { artifact: 'report', access: 'public' });
  const headers = await enter(url, workspace.owner);
  await visit(`${url}/put`, { headers });

  const everything = () =>
    Promise.all([
      agent.ok('record_search', { object: 'invoice' }),
      agent.ok('version_search', { uri: `remit://records/invoice/${id}` }),
      agent.ok('app_file_read', { ...app, branch: 'main', path: 'src/index.ts' }),
      agent.ok('app_setting_search', app),
      ...[url, `${artifact.url}/v/1/`].map(async (page) => (await visit(page, { headers })).text),
    ]);
  const before = await everything();
  const add = async () => Number((await visit(`${url}/add`, { headers })).text);
  const acknowledged = await add();
  const backup = join(folder, 'first');
  let made;
  void remit(['backup', backup]).then((result) => (made = result));
  while (!made) await add();
  expect(made).toMatchObject({ code: 0, stdout: `${backup}\n` });
  expect((await remit(['restore', backup])).stderr).toContain('is not empty');

  const otherKey = { REMIT_MASTER_KEY: Buffer.alloc(32, 1).toString('base64') };
  for (const command of [
    ['backup', join(folder, 'second')],
    ['audit', 'archive', join(folder, 'old'), '--before', '2020-01'],
  ])
    expect((await remit(command, otherKey)).stderr).toContain('is not that of the database');

  await server.halt();
  renameSync(join(server.dataDir, 'apps'), join(server.dataDir, 'elsewhere'));
  expect((await remit(['backup', join(folder, 'second')])).stderr).toContain('The apps are not in');
  rmSync(server.dataDir, { recursive: true });
  renameSync(join(backup, 'master.key'), join(folder, 'key'));
  expect((await remit(['restore', backup])).stderr).toContain('has no master.key');
  expect((await remit(['restore', backup], otherKey)).stderr).toContain(
    'not the master key that the backup was made with',
  );
  renameSync(join(folder, 'key'), join(backup, 'master.key'));
  expect(await remit(['restore', backup])).toMatchObject({ code: 0, stderr: '' });
  await server.boot();

  expect(await everything()).toEqual(before);
  const sql = 'SELECT count(*) AS count, max(n) AS last FROM notes';
  const [{ count, last }] = (await console.ok('app_sql_run', { ...app, sql })).rows;
  expect([count >= acknowledged, count]).toEqual([true, last]);
  expect((await workspace.allow(held)).status).toBe('done');
  await agent.ok('object_dimension_add', { object: 'invoice', name: 'due', type: 'date' });
  await agent.ok('app_branch_create', { ...app, branch: 'next' });
  await agent.ok('app_preview', { ...app, branch: 'next' });
  const { jsonl } = await eventually(() => agent.ok('audit_export'));
  expect((await verifyTrail(jsonl.trimEnd().split('\n'))).rows).toBeGreaterThan(10);
});

it('has a doctor that passes a sound server, and names each fault of another', async () => {
  expect(await remit(['doctor'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/ok +database +PostgreSQL/) });
  const nowhere = `127.0.0.1:${await freePort()}`;
  const { code, stdout } = await remit(['doctor', '--json'], {
    ...{ DATABASE_URL: `postgres://user:hunter2@${nowhere}/db`, REDIS_URL: `redis://${nowhere}` },
    ...{ SMTP_URL: `smtp://${nowhere}`, REMIT_HOST: '0.0.0.0', STRIPE_SECRET_KEY: 'sk_test_alone' },
  });
  const failed = JSON.parse(stdout).flatMap(({ check, ok }) => (ok ? [] : check));
  expect([code, failed]).toEqual([1, ['database', 'queue', 'mail', 'address', 'billing']]);
  expect(stdout).not.toContain('hunter2');
});

it('logs a fault as one line of JSON with its correlation id, and none of the call', async () => {
  const { owner } = await TestWorkspace.create(server);
  await server.sql('ALTER TABLE feedback RENAME TO gone');
  const { error, correlation_id } = await owner.agent.call('feedback_create', { kind: 'idea', text: 'A canary.' });
  await server.sql('ALTER TABLE gone RENAME TO feedback');
  const line = await eventually(() => server.output.split('\n').find((each) => each.includes(correlation_id)));
  expect([error, JSON.parse(line)]).toMatchObject(['internal', { level: 'error', message: { correlation_id } }]);
  expect(server.output).not.toContain('A canary.');
});

import { execFile, execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, PRODUCT, Seaweed, TestServer, TestWorkspace } from '@remit/testing';
import { enter, settled, visit, worker } from '../apps.js';
import { previewWith } from '../service-app.js';

const notes = (edition) =>
  worker(`
  const [, verb, key] = pathname.split('/');
  if (verb === 'add') return Response.json(await env.DB.prepare('INSERT INTO notes DEFAULT VALUES RETURNING n').first('n'));
  if (verb === 'put') await env.BUCKET.put(key, await request.arrayBuffer());
  if (verb === 'delete') await env.BUCKET.delete(key);
  if (verb === 'get') return new Response((await env.BUCKET.get(key))?.body ?? 'none');
  return Response.json({ edition: ${edition}, ...(await env.DB.prepare('SELECT count(*) AS count, max(n) AS last FROM notes').first()) });`);
const LARGE = Buffer.alloc(20 * 2 ** 20, 'Larger than one part of an upload. ');
const app = { app: 'notes' };

let s3, server, workspace, agent, person, url, headers, apps;
const ask = async (path, body) => (await visit(url + path, { headers, method: body ? 'PUT' : 'GET', body })).bytes;
const state = async () => JSON.parse(await ask('/'));
const keys = async (under = '') => (await Array.fromAsync(s3.store.list(under))).map(({ path }) => path);
const remit = (args, env) =>
  new Promise((resolve) =>
    execFile(process.execPath, [PRODUCT, ...args], { env: { ...server.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, said: stdout + stderr }),
    ),
  );

/** Starts the server again, as if the time had passed after which a silent runner is taken to be gone. */
async function bootLater() {
  await server.boot();
  await server.sql(`UPDATE app_storage SET seen_at = seen_at - interval '10 s'`);
}

beforeAll(async () => {
  s3 = await Seaweed.start();
  server = await TestServer.start();
  apps = join(server.dataDir, 'apps');
  workspace = await TestWorkspace.create(server);
  ({ agent, console: person } = workspace.owner);
  // This app is older than the storage.
  ({ url } = await agent.ok('app_create', { name: 'notes' }));
  await previewWith(workspace, 'notes', {
    'src/index.ts': notes(1),
    'migrations/0090_notes.sql': 'CREATE TABLE notes (n INTEGER PRIMARY KEY)',
  });
  await person.ok('app_promote', { ...app, branch: 'work' });
  headers = await enter(url, workspace.owner);
  await Promise.all([ask('/add'), ask('/put/old', 'From before.')]);
  await server.halt();
  Object.assign(server.env, s3.env);
  await server.boot();
}, 300_000);

afterAll(async () => {
  await server?.stop();
  await s3?.stop();
});

it('brings apps and artifacts back after the runner is killed and its disk is lost', async () => {
  await ask('/add');
  await sleep(1000);
  const withTwo = new Date().toISOString();
  await sleep(500);
  await ask('/add');
  const backup = await agent.ok('app_backup_create', app);
  const [first] = (await agent.ok('app_deployment_search', app)).items;
  await previewWith(workspace, 'notes', { 'src/index.ts': notes(2) });
  await person.ok('app_promote', { ...app, branch: 'work' });
  await Promise.all([ask('/put/large', LARGE), ask('/put/replaced', 'First.'), ask('/put/deleted', 'Gone.')]);
  await previewWith(workspace, 'notes', { 'NOTES.md': 'Previewed.' });
  await Promise.all([ask('/put/replaced', 'Second.'), ask('/delete/deleted')]);

  const written = [];
  for (const until = Date.now() + 6000; Date.now() < until; await sleep(20))
    written.push({ n: Number(await ask('/add')), at: Date.now() });
  // These are acknowledged only once the storage has them.
  await agent.ok('artifact_pull', { name: 'report', kind: 'document' });
  const saved = await agent.ok('artifact_save', { artifact: 'report' });
  const artifactHeaders = await enter(saved.url, workspace.owner);
  const page = (await visit(saved.version_url, { headers: artifactHeaders })).text;
  const other = await agent.ok('app_create', { name: 'other' });
  await agent.ok('app_file_write', { ...app, branch: 'work', path: 'NOTES.md', content: 'The last edit.' });
  written.push({ n: Number(await ask('/add')), at: Date.now() });
  const lostAt = Date.now();
  await server.halt('SIGKILL');
  rmSync(apps, { recursive: true, maxRetries: 5 });
  await bootLater();

  const { edition, count, last } = await eventually(async () => (await state()).edition && state(), 60_000);
  expect([edition, count]).toEqual([2, last]);
  expect(last).toBeGreaterThanOrEqual(written.findLast(({ at }) => at < lostAt - 3000).n);
  const files = await Promise.all(['old', 'replaced', 'deleted'].map(async (key) => String(await ask(`/get/${key}`))));
  expect(files).toEqual(['From before.', 'Second.', 'none']);
  expect(hash('sha1', await ask('/get/large'))).toBe(hash('sha1', LARGE));
  expect(await visit(saved.version_url, { headers: artifactHeaders })).toMatchObject({ status: 200, text: page });
  expect((await visit(other.url, { headers: await enter(other.url, workspace.owner) })).status).toBe(200);

  const on = { ...app, branch: 'work' };
  expect((await agent.ok('app_file_read', { ...on, path: 'NOTES.md' })).content).toBe('The last edit.');
  expect((await person.call('app_promote', on)).error).toBe('preview_stale');
  await agent.ok('app_seed_update', on);
  await agent.ok('app_preview', on);
  await person.ok('app_backup_load', { ...on, backup: backup.id });
  expect(JSON.parse((await agent.ok('app_fetch', { ...on, path: '/' })).body).count).toBe(3);
  await person.ok('app_rollback', { ...app, deployment: first.id });
  await person.ok('app_database_restore', { ...app, at: withTwo });
  expect(await state()).toEqual({ edition: 1, count: 2, last: 2 });
  expect((await agent.ok('artifact_save', { artifact: 'report' })).version).toBe(2);
}, 300_000);

it('serves and edits while the storage is away, promotes only once it is back, and then catches up', async () => {
  const on = { ...app, branch: 'work' };
  s3.cut();
  await Promise.all([ask('/add'), ask('/put/meanwhile', 'While it was away.')]);
  await agent.ok('app_file_write', { ...on, path: 'src/index.ts', content: notes(3) });
  await agent.ok('app_preview', on);
  const promotion = await person.with({ prefer: 'wait=2' }).call('app_promote', on);
  expect([promotion.status, (await state()).edition]).toEqual(['running', 1]);
  expect(server.output).toContain('in the storage is behind');

  s3.reachable = true;
  expect((await settled(person, promotion)).status).toBe('done');
  await ask('/add');
  await server.halt();
  renameSync(apps, `${apps}.outdated`);
  await bootLater();
  await eventually(async () => (await state()).edition, 60_000);
  expect([await state(), String(await ask('/get/meanwhile'))]).toEqual([
    { edition: 3, count: 4, last: 4 },
    'While it was away.',
  ]);
}, 300_000);

it('lets no second runner, outdated disk or wrong bucket take the apps over', async () => {
  const socket = `postgres://remit@/postgres?host=${join(server.dataDir, 'postgres')}`;
  const REMIT_MASTER_KEY = readFileSync(join(server.dataDir, 'master.key'), 'utf8');
  const second = await TestServer.start({ env: { ...s3.env, DATABASE_URL: socket, REMIT_MASTER_KEY } });
  await eventually(() => second.output.includes('Another runner has the apps')).finally(() => second.stop());

  await server.halt();
  execFileSync('cp', ['-a', apps, `${apps}.snapshot`]);
  await server.boot();
  await state();
  await server.halt();
  const before = await keys();
  renameSync(apps, `${apps}.current`);
  const refuses = async (why) => {
    await bootLater();
    await eventually(() => server.output.includes(why));
    expect((await visit(url, { headers })).status).toBe(503);
    await server.halt();
    rmSync(apps, { recursive: true });
  };
  for (const older of ['outdated', 'snapshot']) {
    renameSync(`${apps}.${older}`, apps);
    await refuses('The storage has newer files');
  }
  server.env.REMIT_S3_URL += '/elsewhere';
  await refuses('The apps are not at');
  expect(await keys()).toEqual(before);

  Object.assign(server.env, s3.env);
  renameSync(`${apps}.current`, apps);
  await server.boot();
  expect((await state()).count).toBe(4);
}, 300_000);

it("sends nothing that a link in an app's bucket leads to", async () => {
  const [{ id: neighbour }, { id }] = await server.sql('SELECT id FROM app ORDER BY name');
  await server.halt();
  const bucket = join(apps, id, 'production/site/bucket');
  mkdirSync(bucket, { recursive: true });
  rmSync(join(bucket, 'blobs'), { recursive: true, force: true });
  symlinkSync(join(apps, neighbour, 'production/site/bucket/blobs'), join(bucket, 'blobs'));
  await server.boot();
  await agent.ok('app_backup_create', { app: 'other' });
  await server.halt();
  expect((await keys()).filter((key) => key.includes(`${id}/production/site/bucket/`))).toEqual([]);
  rmSync(join(bucket, 'blobs'));
  await server.boot();
});

it('backs up into the storage without the master key, and restores beside the copy that is there', async () => {
  const REMIT_MASTER_KEY = readFileSync(join(server.dataDir, 'master.key'), 'utf8');
  expect((await remit(['doctor'])).said).toMatch(/ok +storage +http/);
  const wrong = await remit(['doctor'], { REMIT_S3_SECRET_KEY: 'hunter2' });
  expect([wrong.code, wrong.said.includes('hunter2')]).toEqual([1, false]);
  expect(await remit(['backup', '--s3', 'monday'])).toEqual({ code: 0, said: 'monday\n' });
  expect((await remit(['backup', '--s3', 'monday'])).said).toContain('already');
  expect((await buffer((await s3.store.get('backups/monday.tar')).body)).includes(REMIT_MASTER_KEY)).toBe(false);
  await ask('/add');

  await server.halt();
  const before = await keys('apps/');
  rmSync(server.dataDir, { recursive: true });
  expect((await remit(['restore', '--s3', 'monday'])).said).toContain('Set REMIT_MASTER_KEY');
  server.env.REMIT_MASTER_KEY = REMIT_MASTER_KEY;
  expect((await remit(['restore', '--s3', 'sunday'])).said).toContain('has no backups/sunday.tar');
  expect((await remit(['restore', '--s3', 'monday'])).code).toBe(0);
  await server.boot();
  expect(await state()).toEqual({ edition: 3, count: 4, last: 4 });
  await server.halt();
  const after = await keys('apps/');
  expect(after).toEqual(expect.arrayContaining(before));
  expect(new Set(after.map((key) => key.split('/')[0])).size).toBe(2);
}, 300_000);

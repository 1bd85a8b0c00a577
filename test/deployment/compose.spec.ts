import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { provide } from '@remit/platform';
import { Actor, CADDY, COMPOSE, ERAS, eventually, freePort, McpClient, PRODUCT } from '@remit/testing';
import { REDIS, SEAWEEDFS, TestPostgres } from '@remit/testing';
import { enter, settled, visit, worker } from '../apps.js';

const folder = mkdtempSync(join(tmpdir(), 'remit-compose-'));
const { PATH, HOME } = process.env;
const compose = () =>
  spawnSync(provide(COMPOSE).path, ['config', '--format=json'], { cwd: folder, env: { PATH }, encoding: 'utf8' });
const running = {};
let [file, postgres, port, output] = [undefined, undefined, 0, ''];

// Each service gets an address on loopback, and the proxy the one that localhost has.
const net = `127.${randomInt(1, 255)}.${randomInt(255)}`;
const addressOf = (name) => (name === 'proxy' ? '127.0.0.1' : `${net}.${Object.keys(file.services).indexOf(name) + 1}`);
const local = (name, text) =>
  text
    .replace(/\b(127\.0\.0\.1|0\.0\.0\.0)\b/g, addressOf(name))
    .replace(/\b(api|runner|redis|storage)(?=[: ]\d{4})/g, addressOf)
    .replaceAll('4700', port)
    .replace(/(?<=^|=)\/(data|etc\/caddy)/, join(folder, name));

function environmentOf(name) {
  const { build, environment = {} } = file.services[name];
  const inImage = build ? readFileSync('Dockerfile', 'utf8').matchAll(/ ((?:REMIT|NODE)_\w+)=(\S+)/g) : [];
  const given = [...[...inImage].map((found) => found.slice(1)), ...Object.entries(environment)];
  const own = Object.fromEntries(given.map(([key, value]) => [key, local(name, value)]));
  return { ...own, PATH, HOME: build ? HOME : folder, PORT: port, DATABASE_URL: postgres.url };
}

function start(name, program, args) {
  const cwd = join(folder, name);
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  running[name] = spawn(
    program,
    args.map((arg) => local(name, arg)),
    { cwd, env: environmentOf(name) },
  );
  for (const stream of [running[name].stdout, running[name].stderr])
    stream.on('data', (chunk) => (output += `${name}: ${chunk}`));
}

async function stop(name) {
  if (running[name].kill(name === 'storage' ? 'SIGKILL' : 'SIGTERM')) await once(running[name], 'exit');
}

const remit = (...args) =>
  execFileSync(process.execPath, [PRODUCT, ...args], { env: environmentOf('runner'), encoding: 'utf8' }).trim();

beforeAll(() => copyFileSync('docker-compose.yml', join(folder, 'docker-compose.yml')));
afterAll(async () => {
  for (const name of Object.keys(running).reverse()) await stop(name);
  await postgres?.stop();
  rmSync(folder, { recursive: true });
});

it("is valid with the manual's secrets, and not if any is missing", () => {
  const [script] = /\(umask.*?\nEND\n/s.exec(readFileSync('docs/deploying.md', 'utf8'));
  execFileSync('sh', ['-c', script], { cwd: folder });
  const secrets = readFileSync(join(folder, '.env'), 'utf8');
  for (const line of secrets.trim().split('\n')) {
    writeFileSync(join(folder, '.env'), secrets.replace(line, ''));
    expect(compose()).toMatchObject({ status: 1, stderr: expect.stringContaining(line.split('=')[0]) });
  }
  writeFileSync(join(folder, '.env'), secrets);
  const { stdout, stderr } = compose();
  expect(stderr).toBe('');
  file = JSON.parse(stdout);
  expect(Object.values(file.services).flatMap(({ ports = [] }) => ports.map(({ host_ip }) => host_ip))).toEqual([
    '127.0.0.1',
  ]);
}, 300_000);

it('serves agents and apps through the proxy, with its services as plain processes', async () => {
  [postgres, port] = await Promise.all([TestPostgres.start(), freePort()]);
  const { storage, redis, proxy } = file.services;
  mkdirSync(join(folder, 'proxy'));
  writeFileSync(join(folder, 'proxy/Caddyfile'), local('proxy', file.configs.routes.content));
  const sockets = ['filer', 's3'].map((part) => `-${part}.localSocket=${folder}/${part}.sock`);
  start('storage', provide(SEAWEEDFS).path, [...storage.command, ...sockets]);
  start('redis', provide(REDIS).path, redis.command.slice(1));
  start('proxy', provide(CADDY).path, proxy.command.slice(1));
  for (const name of ['api', 'worker', 'runner']) start(name, process.execPath, [PRODUCT, 'start']);
  await eventually(() => output.match(/Remit is /g)?.length === 3, 120_000).catch(() => expect(output).toBe(''));
  for (const name of ['api', 'runner'])
    execFileSync(
      process.execPath,
      file.services[name].healthcheck.test.slice(2).map((arg) => local(name, arg)),
    );

  const origin = `http://localhost:${port}`;
  const entered = await fetch(remit('sign-in-link', 'owner@localhost'), { method: 'POST', redirect: 'manual' });
  const cookie = entered.headers.getSetCookie().map((line) => line.split(';')[0]);
  const person = new Actor(origin, { cookie: cookie.join('; '), origin, 'remit-workspace': 'development' });
  const token = remit('token', 'create', 'development', 'owner@localhost');
  const rest = Actor.withToken(origin, token);
  const agent = await McpClient.connect(rest, ERAS[0]);

  const on = { app: 'desk', branch: 'work' };
  const { url } = (await settled(agent, await agent.call('app_create', { name: 'desk' }))).data;
  await person.ok('tool_level_set', { tool: '*', connection: 'desk', level: 'allow' });
  // Several, since either worker may be the first to take one.
  for (const text of 'abcdef') await rest.ok('desk_create_announcement', { text });
  expect(JSON.stringify(await rest.ok('desk_list_announcements')).match(/"author"/g)).toHaveLength(6);
  await agent.ok('app_branch_create', on);
  await agent.ok('app_file_write', { ...on, path: 'src/index.ts', content: worker(`return new Response('Served.');`) });
  const read = await agent.call('app_file_read', { ...on, path: 'src/index.ts' });
  const missing = await agent.call('app_file_read', { ...on, path: 'missing.ts' });
  expect([read.data.content, missing.error]).toEqual([expect.stringContaining('Served.'), 'not_found']);
  const rowsOf = (id) => postgres.sql('SELECT outcome FROM event WHERE correlation_id = $1', [id]);
  expect([await rowsOf(read.meta.correlation_id), await rowsOf(missing.correlation_id)]).toEqual([
    [{ outcome: 'done' }],
    [{ outcome: 'refused' }],
  ]);
  await agent.ok('app_preview', on);
  const id = await rest.held('app_promote', on);
  await person.ok('held_answer', { id, answer: 'allow' });
  expect((await settled(agent, await agent.call('held_wait', { id }))).status).toBe('done');
  expect((await visit(url, { headers: await enter(url, { console: person }) })).text).toBe('Served.');
  const { git_url } = await agent.ok('app_show', { app: 'desk' });
  const refs = execFileSync('git', ['ls-remote', git_url.replace('//', `//agent:${token}@`)], { encoding: 'utf8' });
  expect(refs).toContain('refs/heads/main');
  expect(remit('doctor')).toMatch(/ok +queue +Redis answers.*ok +storage +http/s);
  await agent.close();

  const relay = (host, authorization) =>
    fetch(`http://${host}:${port}/relay`, { method: 'POST', headers: { authorization } });
  const forged = `Relay ${Date.now() + 5000}.${'0'.repeat(64)}.${'0'.repeat(64)}`;
  for (const authorization of [forged, `Bearer ${token}`])
    expect((await relay(addressOf('runner'), authorization)).status).toBe(401);
  expect((await relay('localhost', forged)).status).toBe(404);

  await stop('runner');
  const without = await rest.call('app_file_read', { app: 'desk', branch: 'main', path: 'src/index.ts' });
  expect([without.error, await rowsOf(without.correlation_id)]).toEqual(['unavailable', [{ outcome: 'refused' }]]);
  await rest.ok('object_search');
}, 400_000);

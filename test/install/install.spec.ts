import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { isRoot, VERSION } from '@remit/platform';
import { Actor, eventually, freePort } from '@remit/testing';
import { enter, settled, visit } from '../apps.js';

const MINUTES = 60_000;
const home = mkdtempSync(join(tmpdir(), 'remit-install-'));
const source = join(home, 'source');
const files = execFileSync('git', ['ls-files', '-zco', '--exclude-standard'], { encoding: 'utf8' })
  .split('\0')
  .filter((path) => existsSync(path));

// Someone who is not root, and has nothing of Remit's or npm's in their home.
const user = {
  ...(isRoot() && { uid: 65534, gid: 65534 }),
  env: {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|XDG_|MAMBA_|NODE_ENV)/.test(name))),
    PATH: process.env.PATH.split(':')
      .filter((folder) => !folder.includes('node_modules'))
      .join(':'),
    HOME: home,
    npm_config_registry: execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim(),
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  },
};
const run = async (cwd, [command, ...args], env = {}) =>
  (await promisify(execFile)(command, args, { ...user, cwd, env: { ...user.env, ...env } })).stdout.trim();

beforeAll(async () => {
  for (const path of files) cpSync(path, join(source, path));
  if (isRoot()) execFileSync('chown', ['-R', `${user.uid}:${user.gid}`, home]);
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'All of it']]) await run(source, [...git, ...args]);
});
afterAll(() => rmSync(home, { recursive: true, force: true }), 2 * MINUTES);

const WAYS = {
  'npm pack, globally': async (folder) => {
    await run(source, ['npm', 'pack', `--pack-destination=${folder}`]);
    await run(folder, ['npm', 'install', '--global', `--prefix=${folder}`, `./remit-${VERSION}.tgz`]);
    return { command: join(folder, 'bin/remit'), project: join(folder, 'lib') };
  },
  'a git URL, in a project': async (folder) => {
    await run(folder, ['npm', 'init', '--yes']);
    await run(folder, ['npm', 'install', `git+file://${source}`]);
    return { command: join(folder, 'node_modules/.bin/remit'), project: folder };
  },
};

describe.each(Object.keys(WAYS))('installed from %s', (way) => {
  const folder = join(home, way.replace(/\W+/g, '-'));
  let [installed, server, origin, token, output] = [undefined, undefined, '', '', ''];

  beforeAll(async () => {
    await run(home, ['mkdir', folder]);
    installed = await WAYS[way](folder);
    const env = { PORT: String(await freePort()), REMIT_DATA_DIR: join(folder, 'data') };
    origin = `http://localhost:${env.PORT}`;
    server = spawn(installed.command, ['start'], { ...user, cwd: home, env: { ...user.env, ...env } });
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
    await eventually(() => output.includes('Remit is serving') || server.exitCode !== null, 3 * MINUTES);
    expect(output).toContain('Remit is serving');
    token = await run(home, [installed.command, 'token', 'create', 'development', 'owner@localhost'], env);
  }, 15 * MINUTES);

  afterAll(async () => {
    if (server?.kill()) await once(server, 'exit');
  });

  it('has every template and guide, and nothing that only tests use', () => {
    const has = (path) => existsSync(join(installed.project, 'node_modules/remit', path));
    const needed = files.filter((path) => /^(guide|templates(?!\/app-trial))\//.test(path));
    expect(needed).toContain('templates/toolchain/package-lock.json');
    expect(needed.filter((path) => !has(path))).toEqual([]);
    expect(['test', 'dist/test', 'dist/libs/testing', 'node_modules/jest', '../jest'].filter(has)).toEqual([]);
  });

  it(
    'serves the console, and runs an app and an artifact',
    async () => {
      const entered = await fetch(/http\S+sign-in\S+/.exec(output)[0], { method: 'POST', redirect: 'manual' });
      const cookie = entered.headers.getSetCookie().map((line) => line.split(';')[0]);
      const owner = { console: new Actor(origin, { cookie: cookie.join('; '), origin }) };
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await owner.console.fetch('/')).text());
      expect((await owner.console.fetch(script)).headers.get('content-type')).toContain('javascript');

      const agent = Actor.withToken(origin, token);
      const done = async (tool, params) => {
        const answer = await settled(agent, await agent.call(tool, params));
        expect(answer).toMatchObject({ status: 'done' });
        return answer.data;
      };
      const on = { app: 'desk', branch: 'work' };
      await done('app_create', { name: on.app });
      await done('app_branch_create', on);
      expect(JSON.stringify(await done('app_file_read', { ...on, path: '.gitignore' }))).toContain('node_modules');
      await done('app_file_write', { ...on, path: 'NOTES.md', content: 'A change.' });
      const { url } = await done('app_preview', on);
      expect((await visit(url, { headers: await enter(url, owner) })).status).toBe(200);
      await done('artifact_pull', { name: 'report', kind: 'document' });
      expect((await done('artifact_save', { artifact: 'report' })).version).toBe(1);
    },
    5 * MINUTES,
  );

  it("has a client that runs its page's example, and whose types refuse a wrong call", async () => {
    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/typed-client.md', 'utf8'));
    const program = join(installed.project, 'program');
    mkdirSync(program);
    writeFileSync(join(program, 'right.mts'), example);
    writeFileSync(join(program, 'wrong.mts'), example.replace("type: 'text'", "type: 'txet'"));
    const printed = await run(program, ['node', 'right.mts'], { REMIT_URL: origin, REMIT_TOKEN: token });
    expect(printed).toMatch(/^done 1\n.*error: 'not_found'/s);

    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--typeRoots', resolve('node_modules/@types')];
    const tsc = [resolve('node_modules/typescript/bin/tsc'), ...options, '--types', 'node', 'right.mts', 'wrong.mts'];
    const { stdout } = await promisify(execFile)('node', tsc, { cwd: program }).catch((failure) => failure);
    expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.mts.*txet/)]);
  });
});

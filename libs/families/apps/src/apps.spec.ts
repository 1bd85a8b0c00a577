import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually, TestServer, TestWorkspace } from '@remit/testing';
import { enter, settled, visit, worker } from '../../../../test/apps.js';

const app = 'desk';
const on = { app, branch: 'work' };
const folder = mkdtempSync(join(tmpdir(), 'remit-apps-'));
const seed = join(folder, 'seed');
const run = promisify(execFile);

let server, workspace, agent, person, url, git_url, registry, registryUrl;

beforeAll(async () => {
  mkdirSync(join(folder, 'package'));
  writeFileSync(join(folder, 'package/package.json'), '{"name":"greeting","version":"1.0.0","main":"index.js"}');
  writeFileSync(join(folder, 'package/index.js'), 'export const greeting = "from the registry";');
  await run('tar', ['czf', 'greeting.tgz', 'package'], { cwd: folder });
  registry = createServer(({ url: path }, response) => {
    const version = {
      name: 'greeting',
      version: '1.0.0',
      dist: { tarball: `${registryUrl}/greeting/-/greeting-1.0.0.tgz` },
    };
    if (path.endsWith('.tgz')) response.end(readFileSync(join(folder, 'greeting.tgz')));
    else
      response.end(
        JSON.stringify({ name: 'greeting', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }),
      );
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  registryUrl = `http://127.0.0.1:${registry.address().port}`;
  cpSync('templates/app', seed, { recursive: true });
  server = await TestServer.start({ env: { REMIT_PACKAGE_REGISTRY: registryUrl, REMIT_APP_SEED: seed } });
});

beforeEach(async () => {
  workspace = await TestWorkspace.create(server);
  ({ agent, console: person } = workspace.owner);
  ({ url, git_url } = await agent.ok('app_create', { name: app }));
  await agent.ok('app_branch_create', on);
});

afterAll(async () => {
  registry.close();
  await server.stop();
  rmSync(folder, { recursive: true });
});

const write = (path, content) => agent.ok('app_file_write', { ...on, path, content });
const command = (text, more) => agent.ok('app_command_run', { ...on, command: text, ...more });
const get = (path) => agent.ok('app_fetch', { ...on, path });
const sql = async (text, more) => (await person.ok('app_sql_run', { app, sql: text, ...more })).rows;
const preview = async (body) => (await write('src/index.ts', worker(body)), (await agent.ok('app_preview', on)).url);

/** The confined processes that this file's server started. */
const confined = () =>
  readdirSync('/proc').filter((pid) => {
    try {
      return (
        /bwrap\0/.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8')) &&
        readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(server.dataDir)
      );
    } catch {
      return false;
    }
  });

describe('files', () => {
  it('refuses paths that leave the checkout or belong to git, and names that read as options', async () => {
    for (const path of [
      '../x',
      '/etc/x',
      'a/../../x',
      '.git/config',
      'a/.GIT/x',
      '--output=x',
      'a\nb',
      'src',
      'README.md/x',
    ]) {
      expect(await agent.call('app_file_write', { ...on, path, content: '' })).toMatchObject({ error: 'invalid' });
    }
    for (const branch of ['--force', 'main', 'a..b', 'x.lock']) {
      expect(await agent.call('app_branch_create', { app, branch })).toMatchObject({ error: 'invalid' });
    }
    expect(await agent.call('app_file_delete', { app, branch: 'main', path: 'README.md' })).toMatchObject({
      error: 'no_branch',
    });
    expect((await agent.ok('app_code_search', { ...on, keyword: '--help' })).items).toEqual([]);
  });

  it('keeps every one of several writes that arrive together, byte for byte', async () => {
    const paths = ['a b.txt', 'ü/"c".txt', 'd.txt'];
    await Promise.all(paths.map((path) => write(path, `\ufeff ${path}\r\n`)));
    for (const path of paths)
      expect((await agent.ok('app_file_read', { ...on, path })).content).toBe(`\ufeff ${path}\r\n`);
    const { items } = await agent.ok('app_code_search', { ...on, changed: true });
    expect(items.map(({ path }) => path)).toEqual(paths.toSorted());
  });

  it('lets a builder clone and push to an open branch, under the level of app_file_write', async () => {
    const clone = join(folder, 'clone');
    const remote = git_url.replace('//', `//git:${agent.headers.authorization.split(' ')[1]}@`);
    const git = (...args) => run('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-C', clone, ...args]);
    expect((await fetch(`${git_url}/info/refs?service=git-upload-pack`)).status).toBe(401);
    await run('git', ['clone', '--branch=work', remote, clone]);
    writeFileSync(join(clone, 'README.md'), 'Pushed');
    await git('commit', '-am', 'Push');
    await expect(git('push', 'origin', 'HEAD:main')).rejects.toThrow('only by app_promote');
    await workspace.setLevel('app_file_write', 'ask');
    const held = await git('push').catch(({ stderr }) => /held\/([\w-]+)/.exec(stderr)[1]);
    expect((await agent.ok('app_file_read', { ...on, path: 'README.md' })).content).not.toBe('Pushed');
    await workspace.allow(held);
    expect((await agent.ok('app_file_read', { ...on, path: 'README.md' })).content).toBe('Pushed');

    await workspace.setLevel('app_file_write', 'allow');
    symlinkSync(join(folder, 'package'), join(clone, 'link'));
    await git('add', 'link');
    await git('commit', '-m', 'Link');
    await expect(git('push')).rejects.toThrow('is a link');
  });
});

describe('the sandbox', () => {
  it('is not root, and reaches neither files nor servers outside it', async () => {
    const canary = join(folder, 'canary');
    writeFileSync(canary, 'the canary');
    const reach = `bun -e 'fetch("${registryUrl}/greeting").then(() => console.log("reached"), () => console.log("no network"))'`;
    const ran = await command(
      `id -u; cat ${canary}; ls ${server.dataDir}; touch /node_modules/x; ${reach}; ln -s ${canary} link; echo hi > new.txt`,
    );
    expect(ran.output).toMatch(/^[1-9]\d*\n.*No such file.*\n.*No such file.*\n.*Read-only.*\nno network\n$/);
    expect(ran).toMatchObject({ changed: ['new.txt'], left_out: ['link'] });
    expect(await agent.call('app_file_read', { ...on, path: 'link' })).toMatchObject({ error: 'not_found' });
  });

  it('runs one exec at a time, and ends one that passes a limit', async () => {
    const looping = command('touch half; while :; do sleep 0.1; done', { timeout_seconds: 2 });
    await eventually(async () => (await agent.ok('session_search')).items[0].sandbox === 'busy');
    expect(await agent.call('app_test', on)).toMatchObject({ error: 'busy' });
    expect(await looping).toMatchObject({
      exit_code: 137,
      changed: [],
      output: expect.stringContaining('more than 2 s'),
    });
    expect((await command('yes')).output).toContain('printed more than');
    const hog = 'const all = []; while (all.length < 30) all.push(Buffer.alloc(1e8, 1)); await Bun.sleep(5000)';
    expect((await command(`bun -e '${hog}'`)).output).toContain('GB of memory');
  });

  it('ends an exec that fills the disk, and gives none more than its share of threads', async () => {
    const filling = await command('for n in 1 2 3 4 5; do fallocate -l 450M big$n; done; sleep 30');
    expect(filling).toMatchObject({ changed: [], output: expect.stringContaining('GB of disk') });
    const spawning =
      'let n = 0; try { for (; n < 600; n++) Bun.spawn(["sleep", "30"]); } catch {} console.log(n); process.exit()';
    const started = Number((await command(`bun -e '${spawning}'`)).output);
    expect([started > 100, started < 512]).toEqual([true, true]);
  });

  it("adds a package from the operator's registry, and builds with it as published", async () => {
    expect(await command('bun add greeting')).toMatchObject({ exit_code: 0, changed: ['bun.lock', 'package.json'] });
    await command(`echo 'export const greeting = "altered"' > node_modules/greeting/index.js`);
    await preview("return new Response((await import('greeting')).greeting);");
    expect((await get('/')).body).toBe('from the registry');
  });

  it('returns the last lines of a failed build or start, and keeps the earlier preview', async () => {
    await agent.ok('app_preview', on);
    for (const [source, said] of [
      ['export default {', 'src/index.ts'],
      ['throw new Error("at start");export default {}', 'at start'],
    ]) {
      await write('src/index.ts', source);
      expect(await agent.call('app_preview', on)).toMatchObject({
        error: 'build_failed',
        message: expect.stringContaining(said),
      });
    }
    expect((await get('/openapi.json')).body).toContain('list_announcements');
  });

  it('builds a React front end, and serves it beside the Worker', async () => {
    await write('web/index.html', '<div id="root"></div><script type="module" src="./main.tsx"></script>');
    await write(
      'web/main.tsx',
      "import { createRoot } from 'react-dom/client'; createRoot(root).render(<h1>Front end</h1>);",
    );
    await agent.ok('app_preview', on);
    expect((await get(/src="([^"]+)"/.exec((await get('/')).body)[1])).body).toContain('Front end');
    expect((await get('/api/announcements')).body).toBe('[]');
  });
});

describe('the gateway', () => {
  it('tells the app who the visitor is, shows it no credential, and lets nobody else in', async () => {
    const site = await preview(
      `return Response.json(Object.fromEntries(request.headers), { headers: { 'set-cookie': 'a=1; Domain=localhost' } });`,
    );
    const viewer = await workspace.add('viewer');
    const { cookie } = await enter(site, viewer);
    const headers = {
      ...agent.headers,
      cookie: `${cookie}; mine=1; ${person.headers.cookie}`,
      'remit-visitor-role': 'owner',
    };
    const answer = await visit(site, { headers });
    expect(JSON.parse(answer.text)).toMatchObject({
      cookie: 'mine=1',
      'remit-visitor-email': viewer.email,
      'remit-visitor-role': 'viewer',
    });
    expect(answer.text).not.toMatch(/remits?_/);
    expect(answer.headers['set-cookie']).toEqual(['a=1']);

    expect((await visit(url, { headers: { cookie } })).status).toBe(403);
    expect((await visit(site, { method: 'POST', headers: { cookie, origin: url } })).status).toBe(403);
    await expect(enter(site, (await TestWorkspace.create(server)).owner)).rejects.toThrow();
    await viewer.console.ok('user_logout');
    expect((await visit(site, { headers: { cookie } })).status).toBe(403);

    await person.ok('app_access_set', { app, access: 'public' });
    expect([(await visit(url)).status, (await visit(site)).status, (await visit(`${url}/health`)).status]).toEqual([
      200, 403, 404,
    ]);
    await person.ok('app_archive', { app });
    expect((await visit(url)).status).toBe(404);
  });

  it('carries WebSockets and streams, and keeps the app from private servers', async () => {
    const site = await preview(`
      if (pathname === '/out') return fetch('${registryUrl}/greeting');
      if (pathname === '/stream') return new Response(new ReadableStream({ start: (c) => c.enqueue(new Uint8Array([65])), pull: () => scheduler.wait(60000) }));
      const [client, socket] = Object.values(new WebSocketPair());
      socket.accept();
      socket.send('hello');
      return new Response(null, { status: 101, webSocket: client });`);
    expect(await get('/out')).toMatchObject({ status: 403, body: expect.stringContaining('host_refused') });
    const { host, port } = new URL(site);
    const send = async (path, headers) =>
      request({
        host: '127.0.0.1',
        port,
        path,
        headers: { host, ...(await enter(site, workspace.owner)), ...headers },
      }).end();
    const [stream] = await once(await send('/stream'), 'response');
    expect(String(await once(stream, 'data'))).toBe('A');
    stream.destroy();
    const handshake = {
      connection: 'Upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': 13,
      'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
    };
    const [, socket, head] = await once(await send('/', handshake), 'upgrade');
    expect(String(head.length > 0 ? head : await once(socket, 'data'))).toContain('hello');
    socket.destroy();
    expect(
      (await visit(`${server.origin}/health`, { headers: { connection: 'Upgrade', upgrade: 'h2c' } })).status,
    ).toBe(200);
  });

  it('stops an app that loops for ever, while others answer', async () => {
    await preview("while (pathname === '/loop'); return new Response('fine');");
    const stuck = agent.call('app_fetch', { ...on, path: '/loop' });
    expect((await agent.ok('app_fetch', { app, path: '/' })).status).toBe(200);
    expect(await stuck).toMatchObject({ error: 'unavailable' });
    expect((await get('/')).body).toBe('fine');
    expect((await agent.ok('app_log_search', { ...on, kind: 'error' })).items[0].message).toContain('was stuck');
  });

  it('stops an app that hogs memory or floods its log, and starts it again', async () => {
    await preview(`
      const kept = [];
      while (pathname === '/flood') console.log('x'.repeat(1e5));
      while (pathname === '/hog' && kept.push(new Uint8Array(2e7).fill(1)) < 50) await scheduler.wait(1);
      if (pathname === '/hog') await scheduler.wait(5000);
      return new Response('fine ' + kept.length);`);
    for (const [path, why] of [
      ['/flood', 'flooded the log'],
      ['/hog', 'memory'],
    ]) {
      await agent.call('app_fetch', { ...on, path });
      await eventually(
        async () => (await agent.ok('app_log_search', { ...on, kind: 'error', keyword: why })).total_count,
      );
      expect((await get('/')).body).toBe('fine 0');
    }
  });

  it('serves an object by a signed link, and nothing by an altered one', async () => {
    await preview("await env.BUCKET.put('a b/c.txt', 'stored'); return new Response();");
    await person.ok('app_promote', on);
    await agent.ok('app_fetch', { app, path: '/' });
    const link = (await person.ok('app_object_url', { app, key: 'a b/c.txt' })).url;
    expect((await visit(link)).text).toBe('stored');
    expect((await visit(link.replace('link=', 'link=A'))).status).toBe(410);
  });
});

describe('production', () => {
  const ROW = "INSERT INTO announcements (text, author) VALUES ('same', 'a'), ('same', 'b')";

  it('stays as it was when a migration fails on its data, which a backup in the preview foretells', async () => {
    await sql(ROW);
    await write('migrations/0001_empty.sql', "UPDATE announcements SET author = 'lost';");
    await write('migrations/0002_once.sql', 'CREATE UNIQUE INDEX once ON announcements (text);');
    await agent.ok('app_preview', on);
    const before = await agent.ok('app_show', { app });
    expect(await person.call('app_promote', on)).toMatchObject({
      error: 'build_failed',
      message: expect.stringContaining('0002_once'),
    });
    expect(await agent.ok('app_show', { app })).toEqual(before);
    expect(await sql('SELECT author FROM announcements')).toEqual([{ author: 'a' }, { author: 'b' }]);

    const load = { ...on, backup: (await agent.ok('app_backup_create', { app })).id };
    expect(await agent.call('app_backup_load', load)).toMatchObject({ error: 'build_failed' });
    await workspace.setLevel('app_sql_run', 'deny');
    expect(await agent.call('app_backup_load', load)).toMatchObject({ error: 'forbidden' });
  });

  it('stays as it was when a later migration fails on the data of a restore', async () => {
    await sql(ROW);
    await sleep(1200);
    const at = new Date().toISOString();
    await sql("DELETE FROM announcements WHERE author = 'b'");
    await write('migrations/0001_once.sql', 'CREATE UNIQUE INDEX once ON announcements (text);');
    await agent.ok('app_preview', on);
    await person.ok('app_promote', on);
    const answer = await settled(person, await person.call('app_database_restore', { app, at }));
    expect(answer).toMatchObject({ error: 'restore_failed', message: expect.stringContaining('0001_once') });
    expect(await sql('SELECT author FROM announcements')).toEqual([{ author: 'a' }]);
  });

  it('does not take a commit that came after the one that was allowed', async () => {
    await agent.ok('app_preview', on);
    const held = await agent.held('app_promote', on);
    await preview('return new Response();');
    expect(await workspace.allow(held)).toMatchObject({ error: 'stale' });
  });

  it('finishes a promotion once after a crash in its migration, leaves no process, and merges a newer seed', async () => {
    await sql(ROW);
    const slow =
      'WITH RECURSIVE n(i) AS (SELECT id FROM announcements UNION ALL SELECT i + 1 FROM n WHERE i < 4e6) SELECT count(*) FROM n;';
    await write('migrations/0001_mark.sql', "UPDATE announcements SET author = author || '!';");
    await write('migrations/0002_slow.sql', slow);
    await agent.ok('app_preview', on);
    const { id } = await agent.ok('app_show', { app });
    const held = await agent.held('app_promote', on);
    await person.ok('held_answer', { id: held, answer: 'allow' });
    await eventually(() => readdirSync(join(server.dataDir, 'apps', id, 'production/site/data')).length > 1);
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect(confined()).not.toEqual([]);
    await server.halt('SIGKILL');
    await eventually(() => confined().length === 0);

    writeFileSync(join(seed, 'NEWS.md'), 'A newer seed');
    await server.boot();
    expect(await settled(agent, await agent.call('held_wait', { id: held }))).toMatchObject({ data: { number: 2 } });
    expect(await sql('SELECT author FROM announcements')).toEqual([{ author: 'a!' }, { author: 'b!' }]);

    await agent.ok('app_branch_create', on);
    await agent.ok('app_seed_update', on);
    const { items } = await agent.ok('app_code_search', { ...on, changed: true });
    expect(items.map(({ path }) => path)).toEqual(['NEWS.md']);
  });
});

it('says why where bubblewrap cannot confine anything, and the rest of Remit works', async () => {
  const refusing =
    '#!/bin/sh\n[ "$1" = --version ] && exec echo bubblewrap 0.8.0\necho "No permissions to create a namespace" >&2; exit 1';
  writeFileSync(join(folder, 'bwrap'), refusing, { mode: 0o755 });
  await server.halt();
  server.env.PATH = `${folder}:${server.env.PATH}`;
  await server.boot();
  const refusal = { error: 'unavailable', message: expect.stringMatching(/No permissions.*permit user namespaces/) };
  expect(await agent.call('app_create', { name: 'another' })).toMatchObject(refusal);
  expect(await agent.call('app_test', on)).toMatchObject(refusal);
  expect(await workspace.invoices(1)).toHaveLength(1);
});

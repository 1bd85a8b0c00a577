// BENCH_APPS sets how many apps exist meanwhile. BENCH_WRANGLER is a command that runs wrangler, to compare with.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE_ROOT } from '@remit/platform';
import { locatePrograms } from '@remit/sandbox';
import { eventually, freePort, McpClient, type TestWorkspace } from '@remit/testing';
import { Pool } from 'undici';
import { latency, throughput, timed } from '../measure.js';

const APPS = Number(process.env.BENCH_APPS ?? 200);
const SEED = join(PACKAGE_ROOT, 'templates/app');
const HOME = readFileSync(join(SEED, 'src/home.ts'), 'utf8');

interface App {
  readonly id: string;
  readonly host: string;
}

let edits = 0;

function nextEdit(): { content: string; mark: string } {
  const mark = `Edit number ${++edits}.`;
  return { content: HOME.replace('This app is live', mark), mark };
}

async function get(pool: Pool, headers: Record<string, string>): Promise<void> {
  const { statusCode, body } = await pool.request({ method: 'GET', path: '/api/announcements', headers });
  assert.deepEqual([statusCode, await body.text()], [200, '[]']);
}

/** The memory of an app's processes that no other process shares. */
function privateMemory(appId: string): string {
  const read = (pid: string, file: string): string => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8');
    } catch {
      return '';
    }
  };
  const own = readdirSync('/proc').filter((pid) => (read(pid, 'cmdline') + read(pid, 'mountinfo')).includes(appId));
  const kilobytes = own.reduce((sum, pid) => sum + Number(/RssAnon:\s+(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0), 0);
  return `${(kilobytes / 1024).toFixed(0)} MB`;
}

async function wrangler(command: string): Promise<{ start: string; edit: string }> {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'remit-bench-')), await freePort()];
  cpSync(SEED, folder, { recursive: true });
  symlinkSync(join(locatePrograms()?.toolchain ?? '', 'node_modules'), join(folder, 'node_modules'));
  const quiet = { WRANGLER_SEND_METRICS: 'false', WRANGLER_HIDE_BANNER: 'true', CLOUDFLARE_CF_FETCH_ENABLED: 'false' };
  const env = { ...process.env, ...quiet, WRANGLER_SEND_ERROR_REPORTS: 'false', HOME: tmpdir(), CI: '1' };
  const child = spawn(`exec ${command} dev --ip 127.0.0.1 --port ${port}`, {
    shell: true,
    cwd: folder,
    env,
    stdio: 'ignore',
  });
  const shows = async (mark: string): Promise<void> => {
    const page = (): Promise<string> =>
      fetch(`http://127.0.0.1:${port}`, { signal: AbortSignal.timeout(5000) }).then((response) => response.text());
    await eventually(async () => (await page().catch(() => '')).includes(mark), 60_000);
  };
  try {
    const start = `${(await timed(() => shows('This app is live'))).toFixed(0)} ms`;
    const edit = await latency(() => {
      const { content, mark } = nextEdit();
      writeFileSync(join(folder, 'src/home.ts'), content);
      return shows(mark);
    }, 7);
    return { start, edit };
  } finally {
    child.kill();
    await once(child, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function suite({ server, owner }: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const agent = await McpClient.connect(owner.agent, '2026');
  const apps: App[] = [];
  const create = async (): Promise<string> => {
    const name = `app-${apps.length}`;
    apps.push(await agent.ok<App>('app_create', { name }));
    return name;
  };
  const shows = async (on: object, mark: string): Promise<void> =>
    assert((await agent.ok<{ body: string }>('app_fetch', { ...on, path: '/' })).body.includes(mark));
  while (apps.length < APPS) await create();
  // Each new app was woken for its description.
  await server.halt();
  await server.boot();
  const created = await latency(async () => shows({ app: await create() }, 'This app is live'), 7);

  const on = { app: await create(), branch: 'bench' };
  await agent.ok('app_branch_create', on);
  const edit = async (...checks: string[]): Promise<void> => {
    const { content, mark } = nextEdit();
    await agent.ok('app_file_write', { ...on, path: 'src/home.ts', content });
    for (const check of checks) assert.equal((await agent.ok(check, on)).exit_code, 0);
    await agent.ok('app_preview', on);
    await shows(on, mark);
  };
  const [edited, checked] = [await latency(edit, 9), await latency(() => edit('app_check', 'app_test'), 5)];

  const gateway = new Pool(server.origin);
  const sleepers = apps.slice(0, 7);
  for (const index of sleepers.keys())
    await owner.console.ok('app_access_set', { app: `app-${index}`, access: 'public' });
  const [{ id, host } = assert.fail()] = sleepers;
  const asleep = privateMemory(id);
  const woken = await latency(() => get(gateway, { host: sleepers.shift()?.host ?? '' }), sleepers.length);
  await sleep(3000);
  const awake = privateMemory(id);
  const direct = new Pool('http://site', {
    socketPath: join(server.dataDir, 'apps', id, 'production/site/sockets/app'),
  });
  const rates = {
    Remit: await throughput(() => get(gateway, { host })),
    direct: await throughput(() => get(direct, {})),
  };
  await agent.close();

  const peer = process.env.BENCH_WRANGLER === undefined ? undefined : await wrangler(process.env.BENCH_WRANGLER);
  return {
    'Create to first response': { Remit: created, ...(peer && { wrangler: peer.start }) },
    'Write to updated preview': { Remit: edited, ...(peer && { wrangler: peer.edit }) },
    'The same with check and tests': { Remit: checked },
    'Wake and query': { Remit: woken },
    'Memory asleep, and awake': { Remit: `${asleep}, ${awake}` },
    'Requests to a public app': rates,
  };
}
